// The wallpaper settings of KDE Plasma, through the scripts that its shell takes over D-Bus. Each
// screen of each activity is a desktop with a number. A value is a list of items, each percent-encoded,
// between commas. Each function throws an Error if it fails.
#pragma once

#include <string>
#include <vector>

namespace snug::tool {

// This key names the kind of wallpaper. The others are those of the slideshow.
constexpr const char *kPlasmaPluginKey = "plugin";
constexpr const char *kPlasmaFoldersKey = "SlidePaths";
constexpr const char *kPlasmaIntervalKey = "SlideInterval";
constexpr const char *kPlasmaPlacementKey = "FillMode";

std::string plasma_item(std::string_view text);

std::vector<std::string> list_plasma_desktops();
// Empty if that desktop is gone.
std::string read_plasma_key(const std::string &desktop, const std::string &key);
void write_plasma_key(const std::string &desktop, const std::string &key, const std::string &value);

} // namespace snug::tool
