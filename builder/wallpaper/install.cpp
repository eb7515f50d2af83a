#include "builder/wallpaper/install.h"

#include "builder/output/output_set.h"
#include "builder/wallpaper/desktop_settings.h"
#include "builder/wallpaper/slide_links.h"
#include "support/error.h"
#include "support/xml.h"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace snug::tool {
namespace {

// By the XDG Base Directory Specification, which ignores a relative path.
Path user_folder(const char *variable, const char *below_home) {
    if (const char *chosen = std::getenv(variable); chosen && *chosen == '/') return chosen;
    const char *home = std::getenv("HOME");
    if (!home || *home == '\0') throw Error("neither HOME nor {} is set", variable);
    return Path(home) / below_home;
}

Path data_folder() { return user_folder("XDG_DATA_HOME", ".local/share"); }
Path listing_path() { return data_folder() / "gnome-background-properties/snugpack.xml"; }
Path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state") / "snugpack"; }
Path record_path() { return state_folder() / "wallpaper-settings.xml"; }

std::string listing_xml(const Slideshow &show) {
    pugi::xml_document document;
    pugi::xml_node entry = document.append_child("wallpapers").append_child("wallpaper");
    entry.append_child("name").text() = "snugpack slideshow";
    entry.append_child("filename").text() = show.file.string().c_str();
    entry.append_child("options").text() = placement_of(show);
    return print_xml(document);
}

std::vector<ChangedSetting> recorded_settings() {
    if (!identity_of(record_path())) return {};
    return read_record(*open_file(record_path().string()));
}

std::set<std::string> wallpapers_among(std::span<const ChangedSetting> settings) {
    std::set<std::string> wallpapers;
    for (const ChangedSetting &setting : settings) wallpapers.insert(wallpaper_of(setting));
    return wallpapers;
}

// What an earlier install replaced is still what to go back to. Other desktops' settings stay on record.
std::vector<ChangedSetting> record_after(std::vector<ChangedSetting> changes) {
    const std::vector<ChangedSetting> earlier = recorded_settings();
    const std::set<std::string> wallpapers = wallpapers_among(changes);
    for (const std::string &wallpaper : wallpapers)
        for (const ChangedSetting &old : still_installed(earlier, wallpaper).settings)
            for (ChangedSetting &change : changes)
                if (change.store == old.store && change.key == old.key) change.before = old.before;
    std::ranges::copy_if(earlier, std::back_inserter(changes),
                         [&](const ChangedSetting &old) { return !wallpapers.contains(wallpaper_of(old)); });
    return changes;
}

void restore_backwards(std::span<const ChangedSetting> settings) {
    for (size_t i = settings.size(); i-- > 0;)
        if (read_setting(settings[i]) != settings[i].before) restore_setting(settings[i]);
}

// Both files have names that only snugpack uses.
Survey installed_files(bool with_listing) {
    return [with_listing] {
        const auto always = [](const Path & /*file*/) { return true; };
        EarlierRun earlier{always, {record_path()}, always};
        if (with_listing) earlier.files.push_back(listing_path());
        return earlier;
    };
}

} // namespace

Path default_slideshow_path() { return data_folder() / "snugpack/wallpaper.xml"; }

void install_slideshow(const Slideshow &show, Desktop desktop) {
    const Path links = slide_links_folder(state_folder(), show.pictures);
    if (!can_stand_in_xml((desktop == Desktop::kPlasma ? links : show.file).string()))
        throw Error("{} cannot take a path that is not UTF-8, or has a control character", title_of(desktop));
    Inputs none;
    OutputSet output(record_path(), installed_files(desktop == Desktop::kGnome), {none});
    std::vector<ChangedSetting> changes = settings_to_install(desktop, show, links);
    for (ChangedSetting &change : changes) change.before = read_setting(change);
    output.add({record_path().string(), print_record(record_after(changes))});
    if (desktop == Desktop::kGnome) output.add({listing_path().string(), listing_xml(show)});

    const bool had_links = identity_of(links).has_value();
    size_t begun = 0;
    try {
        if (desktop == Desktop::kPlasma) make_slide_links(links, show.pictures);
        while (begun < changes.size()) install_setting(changes[begun++]);
        output.commit();
    } catch (const std::runtime_error &) {
        restore_backwards(std::span(changes).first(begun));
        if (!had_links) remove_slide_links_folder(links);
        throw;
    }
    if (desktop == Desktop::kPlasma) remove_slide_links(state_folder(), links);
}

Uninstalled uninstall_slideshow() {
    Inputs none;
    OutputSet output(record_path(), installed_files(true), {none});
    std::vector<ChangedSetting> record = recorded_settings();
    std::set<std::string> faults;
    bool was_shown = false;
    // A desktop that cannot be reached now stays on record, and does not hold up the others.
    for (const std::string &wallpaper : wallpapers_among(record)) {
        try {
            const InstalledSettings installed = still_installed(record, wallpaper);
            restore_backwards(installed.settings);
            was_shown |= installed.is_shown;
            std::erase_if(record, [&](const ChangedSetting &one) { return wallpaper_of(one) == wallpaper; });
        } catch (const Error &error) {
            faults.insert(error.what());
        }
    }
    if (std::ranges::none_of(record, is_plasma_setting)) remove_slide_links(state_folder());
    if (!record.empty()) output.add({record_path().string(), print_record(record)});
    const bool had_files = !output.commit().leftovers.to_remove.empty();
    if (!faults.empty())
        throw Error("{}\n{}: keeps what is still to be restored", *faults.begin(), record_path().string());
    if (was_shown) return Uninstalled::kRestored;
    return had_files ? Uninstalled::kKeptLaterChoice : Uninstalled::kNothingWasInstalled;
}

} // namespace snug::tool
