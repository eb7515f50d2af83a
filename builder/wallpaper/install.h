#pragma once

#include "builder/wallpaper/desktop.h"
#include "builder/wallpaper/wallpaper.h"

namespace snug::tool {

Path default_slideshow_path();

// Makes it the background of that desktop, and notes what it replaces. If that fails, the settings are put
// back.
void install_slideshow(const Slideshow &show, Desktop desktop);

enum class Uninstalled { kNothingWasInstalled, kRestored, kKeptLaterChoice };

// Restores what was there before the first of a row of installs, on each desktop. The slideshow's file stays.
Uninstalled uninstall_slideshow();

} // namespace snug::tool
