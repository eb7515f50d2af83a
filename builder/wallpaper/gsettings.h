// The keys of org.gnome.desktop.background, through the gsettings program: linking GLib would slow the start
// of every subcommand. Values are in GVariant's text form. Each function throws an Error if it fails.
#pragma once

#include <string>

namespace snug::tool {

bool has_background_key(const std::string &key);
std::string read_background_key(const std::string &key);
void write_background_key(const std::string &key, const std::string &value);
// Like writing, but a value that is the default goes on following the default.
void restore_background_key(const std::string &key, const std::string &value);

} // namespace snug::tool
