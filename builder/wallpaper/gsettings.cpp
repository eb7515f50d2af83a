#include "builder/wallpaper/gsettings.h"

#include "builder/disk/files.h"
#include "support/error.h"

namespace snug::tool {
namespace {

constexpr const char *kBackgroundSchema = "org.gnome.desktop.background";

// Returns its output.
std::string run_gsettings(const std::string &verb, std::vector<std::string> words = {}) {
    words.insert(words.begin(), {"gsettings", verb, kBackgroundSchema});
    auto [not_started, has_succeeded, text] = run_program(words);
    if (not_started == std::errc::no_such_file_or_directory)
        throw Error("GNOME was not found: there is no gsettings program");
    if (not_started) throw Error("cannot run gsettings: {}", not_started.message());
    if (!has_succeeded && verb == "list-keys")
        throw Error("GNOME was not found: gsettings does not know {}", kBackgroundSchema);
    if (!has_succeeded) throw Error("gsettings could not {} {}", verb, words[3]);
    if (text.ends_with('\n')) text.pop_back();
    return text;
}

} // namespace

bool has_background_key(const std::string &key) {
    return ('\n' + run_gsettings("list-keys") + '\n').find('\n' + key + '\n') != std::string::npos;
}

std::string read_background_key(const std::string &key) { return run_gsettings("get", {key}); }

// Outside a session, as over SSH, gsettings reports success but stores nothing.
void write_background_key(const std::string &key, const std::string &value) {
    run_gsettings("set", {key, value});
    if (read_background_key(key) != value)
        throw Error("GNOME did not keep the new {}; run this inside a GNOME session", key);
}

void restore_background_key(const std::string &key, const std::string &value) {
    run_gsettings("reset", {key});
    if (read_background_key(key) != value) write_background_key(key, value);
}

} // namespace snug::tool
