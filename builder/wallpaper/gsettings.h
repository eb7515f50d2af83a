// The settings of GNOME, Cinnamon and MATE, through the gsettings program: linking GLib would slow the start
// of every subcommand. Values are in GVariant's text form. Each function throws an Error if it fails.
#pragma once

#include <string>

namespace snug::tool {

constexpr const char *kGnomeSchema = "org.gnome.desktop.background";
constexpr const char *kCinnamonSchema = "org.cinnamon.desktop.background";
constexpr const char *kCinnamonSlideshowSchema = "org.cinnamon.desktop.background.slideshow";
constexpr const char *kMateSchema = "org.mate.background";

// As gsettings prints it. `text` has no control characters.
std::string gvariant_string(std::string_view text);

bool has_gsettings_key(const std::string &schema, const std::string &key);
std::string read_gsettings_key(const std::string &schema, const std::string &key);
void write_gsettings_key(const std::string &schema, const std::string &key, const std::string &value);
// Like writing, but a value that is the default goes on following the default.
void restore_gsettings_key(const std::string &schema, const std::string &key, const std::string &value);

} // namespace snug::tool
