#include "builder/wallpaper/install.h"

#include "builder/output/output_set.h"
#include "builder/wallpaper/gsettings.h"
#include "builder/wallpaper/record.h"
#include "builder/wallpaper/wallpaper.h"
#include "support/error.h"
#include "support/text.h"
#include "support/xml.h"

#include <algorithm>
#include <cstdlib>
#include <span>

namespace snug::tool {
namespace {

constexpr const char *kPlacementKey = "picture-options";
constexpr const char *kPlacement = "scaled"; // whole, on a screen of any shape

// By the XDG Base Directory Specification, which ignores a relative path.
Path user_folder(const char *variable, const char *below_home) {
    if (const char *chosen = std::getenv(variable); chosen && *chosen == '/') return chosen;
    const char *home = std::getenv("HOME");
    if (!home || *home == '\0') throw Error("neither HOME nor {} is set", variable);
    return Path(home) / below_home;
}

Path data_folder() { return user_folder("XDG_DATA_HOME", ".local/share"); }
Path listing_path() { return data_folder() / "gnome-background-properties/snugpack.xml"; }
Path record_path() {
    return user_folder("XDG_STATE_HOME", ".local/state") / "snugpack/wallpaper-settings.xml";
}

// With no quote or backslash left, it is also plain inside a GVariant string.
std::string file_uri(const Path &path) { return "file://" + percent_encoded(path.string(), "-./_~"); }

std::string listing_xml(const Path &file) {
    pugi::xml_document document;
    pugi::xml_node entry = document.append_child("wallpapers").append_child("wallpaper");
    entry.append_child("name").text() = "snugpack slideshow";
    entry.append_child("filename").text() = file.string().c_str();
    entry.append_child("options").text() = kPlacement;
    return print_xml(document);
}

// The recorded settings that the user has not changed since. The placement counts only while a slideshow of
// ours is shown: with a picture of the user's own, it is theirs.
std::vector<ChangedSetting> settings_still_installed() {
    if (!identity_of(record_path())) return {};
    std::vector<ChangedSetting> settings = read_record(*open_file(record_path().string()));
    std::erase_if(settings, [](const ChangedSetting &setting) {
        return read_background_key(setting.key) != setting.installed;
    });
    if (settings.size() == 1 && settings[0].key == kPlacementKey) settings.clear();
    return settings;
}

// Both files have names that only snugpack uses.
EarlierRun installed_files() {
    const auto always = [](const Path & /*file*/) { return true; };
    return {always, {listing_path(), record_path()}, always};
}

} // namespace

Path default_slideshow_path() { return data_folder() / "snugpack/wallpaper.xml"; }

void install_slideshow(const Path &absolute_file) {
    if (!can_stand_in_xml(absolute_file.string()))
        throw Error("Settings cannot list a path that is not UTF-8, or has a control character");
    Inputs none;
    OutputSet output(record_path(), installed_files, {none});
    const std::string uri = '\'' + file_uri(absolute_file) + '\'';
    std::vector<ChangedSetting> changes{{"picture-uri", {}, uri},
                                        {kPlacementKey, {}, fmt::format("'{}'", kPlacement)}};
    if (has_background_key("picture-uri-dark"))
        changes.push_back({"picture-uri-dark", {}, uri}); // GNOME 42 on
    for (ChangedSetting &change : changes) change.before = read_background_key(change.key);

    std::vector<ChangedSetting> record = changes;
    for (const ChangedSetting &earlier : settings_still_installed())
        if (const auto same = std::ranges::find(record, earlier.key, &ChangedSetting::key);
            same != record.end())
            same->before = earlier.before;
    output.add({record_path().string(), print_record(record)});
    output.add({listing_path().string(), listing_xml(absolute_file)});
    size_t changed = 0;
    try {
        for (; changed < changes.size(); ++changed)
            write_background_key(changes[changed].key, changes[changed].installed);
        output.commit();
    } catch (const std::runtime_error &) {
        for (const ChangedSetting &change : std::span(changes).first(changed))
            restore_background_key(change.key, change.before);
        throw;
    }
}

Uninstalled uninstall_slideshow() {
    Inputs none;
    OutputSet output(record_path(), installed_files, {none});
    const std::vector<ChangedSetting> settings = settings_still_installed();
    for (const ChangedSetting &setting : settings) restore_background_key(setting.key, setting.before);
    if (output.commit().leftovers.to_remove.empty() && settings.empty())
        return Uninstalled::kNothingWasInstalled;
    return settings.empty() ? Uninstalled::kKeptLaterChoice : Uninstalled::kRestored;
}

} // namespace snug::tool
