#pragma once

#include "builder/disk/files.h"

namespace snug::tool {

Path default_slideshow_path();

// Makes it the background of the light and the dark style, lists it in Settings, and notes what it replaces.
// If that fails, the settings are put back.
void install_slideshow(const Path &absolute_file);

enum class Uninstalled { kNothingWasInstalled, kRestored, kKeptLaterChoice };

// Restores what was there before the first of a row of installs. The slideshow's file stays.
Uninstalled uninstall_slideshow();

} // namespace snug::tool
