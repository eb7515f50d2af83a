#include "builder/wallpaper/desktop_settings.h"

#include "builder/wallpaper/gsettings.h"
#include "builder/wallpaper/plasma.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace snug::tool {
namespace {

constexpr std::string_view kPlasmaStorePrefix = "plasma:";

// Empty for a setting of another desktop.
std::string plasma_desktop_of(const ChangedSetting &setting) {
    return setting.store.starts_with(kPlasmaStorePrefix) ? setting.store.substr(kPlasmaStorePrefix.size())
                                                         : "";
}

bool names_the_pictures(const ChangedSetting &setting) {
    return setting.key.starts_with("picture-uri") || setting.key == "picture-filename" ||
           setting.key == kPlasmaFoldersKey;
}

// The plugin comes first, because Plasma also hands each value to the plugin that is running.
std::vector<ChangedSetting> plasma_settings(const Slideshow &show, const Path &links) {
    constexpr const char *kScaledKeepingProportions = "1";
    const std::string seconds = std::to_string(std::max(std::llround(show.duration), 1LL));
    std::vector<ChangedSetting> settings;
    for (const std::string &desktop : list_plasma_desktops()) {
        const std::string store = std::string(kPlasmaStorePrefix) + desktop;
        settings.push_back({store, kPlasmaPluginKey, {}, "org.kde.slideshow"});
        settings.push_back({store, kPlasmaFoldersKey, {}, plasma_item(links.string())});
        settings.push_back({store, kPlasmaIntervalKey, {}, seconds});
        settings.push_back({store, kPlasmaPlacementKey, {}, kScaledKeepingProportions});
    }
    return settings;
}

} // namespace

// "scaled" shows a picture whole, on a screen of any shape.
const char *placement_of(const Slideshow &show) {
    return show.spanned_count == show.pictures.size() ? "spanned" : "scaled";
}

std::vector<ChangedSetting> settings_to_install(Desktop desktop, const Slideshow &show, const Path &links) {
    const std::string uri = gvariant_string("file://" + percent_encoded(show.file.string(), "-./_~"));
    const std::string placement = gvariant_string(placement_of(show));
    switch (desktop) {
    case Desktop::kPlasma: return plasma_settings(show, links);
    case Desktop::kCinnamon:
        // Its own slideshow would replace ours.
        return {{kCinnamonSlideshowSchema, "slideshow-enabled", {}, "false"},
                {kCinnamonSchema, "picture-uri", {}, uri},
                {kCinnamonSchema, "picture-options", {}, placement}};
    case Desktop::kMate:
        return {{kMateSchema, "picture-filename", {}, gvariant_string(show.file.string())},
                {kMateSchema, "picture-options", {}, placement},
                {kMateSchema, "draw-background", {}, "true"}};
    case Desktop::kGnome: break;
    }
    std::vector<ChangedSetting> settings{{kGnomeSchema, "picture-uri", {}, uri},
                                         {kGnomeSchema, "picture-options", {}, placement}};
    if (has_gsettings_key(kGnomeSchema, "picture-uri-dark")) // GNOME 42 on
        settings.push_back({kGnomeSchema, "picture-uri-dark", {}, uri});
    return settings;
}

std::string wallpaper_of(const ChangedSetting &setting) {
    return setting.store == kCinnamonSlideshowSchema ? kCinnamonSchema : setting.store;
}

InstalledSettings still_installed(std::span<const ChangedSetting> record, const std::string &wallpaper) {
    InstalledSettings found;
    bool has_other_plugin = false;
    for (const ChangedSetting &setting : record) {
        if (wallpaper_of(setting) != wallpaper) continue;
        if (read_setting(setting) == setting.installed)
            found.settings.push_back(setting);
        else if (setting.key == kPlasmaPluginKey)
            has_other_plugin = true;
    }
    found.is_shown = !has_other_plugin && std::ranges::any_of(found.settings, names_the_pictures);
    if (!found.is_shown)
        std::erase_if(found.settings,
                      [](const ChangedSetting &setting) { return !names_the_pictures(setting); });
    return found;
}

std::string read_setting(const ChangedSetting &setting) {
    const std::string desktop = plasma_desktop_of(setting);
    return desktop.empty() ? read_gsettings_key(setting.store, setting.key)
                           : read_plasma_key(desktop, setting.key);
}

void install_setting(const ChangedSetting &setting) {
    const std::string desktop = plasma_desktop_of(setting);
    if (desktop.empty()) return write_gsettings_key(setting.store, setting.key, setting.installed);
    write_plasma_key(desktop, setting.key, setting.installed);
}

void restore_setting(const ChangedSetting &setting) {
    const std::string desktop = plasma_desktop_of(setting);
    if (desktop.empty()) return restore_gsettings_key(setting.store, setting.key, setting.before);
    write_plasma_key(desktop, setting.key, setting.before);
}

bool is_plasma_setting(const ChangedSetting &setting) { return !plasma_desktop_of(setting).empty(); }

} // namespace snug::tool
