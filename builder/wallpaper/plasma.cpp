#include "builder/wallpaper/plasma.h"

#include "builder/disk/files.h"
#include "support/error.h"
#include "support/text.h"

namespace snug::tool {
namespace {

// Scripts are not told a key's default, which also gives its type. These are from the slideshow's main.xml.
constexpr std::string_view kPlasmaPrologue = R"(
var defaults = {SlidePaths: ['preferred://wallpaperlocations'], SlideInterval: 900, FillMode: 2};
var desktop = desktops().filter(function (one) { return String(one.id) === id; })[0];
if (desktop) desktop.currentConfigGroup = ['Wallpaper', 'org.kde.slideshow', 'General'];
)";

constexpr std::string_view kPlasmaRead = R"(
if (desktop) {
    var found = key === 'plugin' ? desktop.wallpaperPlugin : desktop.readConfig(key, defaults[key]);
    var items = key === 'SlidePaths' ? Array.prototype.slice.call(found) : [found];
    print(items.map(encodeURIComponent).join(','));
})";

constexpr std::string_view kPlasmaWrite = R"(
var items = value.split(',').map(decodeURIComponent);
if (key === 'plugin') desktop.wallpaperPlugin = items[0];
else desktop.writeConfig(key, key === 'SlidePaths' ? items : Number(items[0]));
)";

// Returns what it prints.
std::string run_plasma_script(const std::string &script) {
    const ProgramResult result =
        run_program({"dbus-send", "--session", "--print-reply=literal", "--dest=org.kde.plasmashell",
                     "/PlasmaShell", "org.kde.PlasmaShell.evaluateScript", "string:" + script});
    if (result.not_started)
        throw Error("cannot run dbus-send, which talks to Plasma: {}", result.not_started.message());
    if (!result.has_succeeded)
        throw Error(
            "Plasma did not take the request; run this inside a Plasma session whose widgets are unlocked");
    return std::string(trimmed(split(result.output, '\n')[0]));
}

// Encoded, so that no text can end the string.
std::string plasma_variable(std::string_view name, std::string_view text) {
    return fmt::format("var {} = decodeURIComponent('{}');", name, percent_encoded(text, ""));
}

std::string run_for_plasma_key(const std::string &desktop, const std::string &key, const std::string &value,
                               std::string_view action) {
    return run_plasma_script(fmt::format("{}{}{}{}{}", plasma_variable("id", desktop),
                                         plasma_variable("key", key), plasma_variable("value", value),
                                         kPlasmaPrologue, action));
}

} // namespace

// As encodeURIComponent does, so that values can be compared.
std::string plasma_item(std::string_view text) { return percent_encoded(text, "-_.!~*'()"); }

std::vector<std::string> list_plasma_desktops() {
    const std::string ids =
        run_plasma_script("print(desktops().map(function (one) { return one.id; }).join(','));");
    if (ids.empty()) throw Error("Plasma has no desktop to put a wallpaper on");
    const std::vector<std::string_view> parts = split(ids, ',');
    return {parts.begin(), parts.end()};
}

std::string read_plasma_key(const std::string &desktop, const std::string &key) {
    return run_for_plasma_key(desktop, key, {}, kPlasmaRead);
}

void write_plasma_key(const std::string &desktop, const std::string &key, const std::string &value) {
    run_for_plasma_key(desktop, key, value, kPlasmaWrite);
    if (read_plasma_key(desktop, key) != value) throw Error("Plasma did not keep the new {}", key);
}

} // namespace snug::tool
