// Which settings make each desktop show a slideshow, and one way to reach them all.
#pragma once

#include "builder/wallpaper/desktop.h"
#include "builder/wallpaper/record.h"
#include "builder/wallpaper/wallpaper.h"

namespace snug::tool {

// GNOME's word for it.
const char *placement_of(const Slideshow &show);

// In the order in which to set them. Undo them backwards. `links` is the folder for Plasma.
std::vector<ChangedSetting> settings_to_install(Desktop desktop, const Slideshow &show, const Path &links);

// The same for all settings of one wallpaper. Plasma has one for each screen.
std::string wallpaper_of(const ChangedSetting &setting);
bool is_plasma_setting(const ChangedSetting &setting);

struct InstalledSettings {
    std::vector<ChangedSetting> settings;
    bool is_shown = false; // a slideshow of ours
};

// Those of one wallpaper that the user has not changed since. The placement and the like count only while a
// slideshow of ours is shown: with a picture of the user's own, they are theirs.
InstalledSettings still_installed(std::span<const ChangedSetting> record, const std::string &wallpaper);

std::string read_setting(const ChangedSetting &setting);
void install_setting(const ChangedSetting &setting);
void restore_setting(const ChangedSetting &setting);

} // namespace snug::tool
