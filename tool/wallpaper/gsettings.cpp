#include "wallpaper/gsettings.h"

#include "support/error.h"
#include "support/files.h"

#include <algorithm>
#include <array>
#include <cerrno>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace snug::tool {
namespace {

constexpr const char *kBackgroundSchema = "org.gnome.desktop.background";

// Returns its output. Its own complaints go to our stderr.
std::string run_gsettings(const std::string &verb, std::vector<std::string> words = {}) {
    words.insert(words.begin(), {"gsettings", verb, kBackgroundSchema});
    std::vector<char *> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string &word) { return word.data(); });

    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0)
        throw Error("cannot run gsettings: {}", std::generic_category().message(errno));
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    const File output(fdopen(ends[0], "r"));
    if (!output) throw std::bad_alloc();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error == ENOENT) throw Error("GNOME was not found: there is no gsettings program");
    if (error != 0) throw Error("cannot run gsettings: {}", std::generic_category().message(error));

    std::string text = read_all(output.get(), "gsettings", size_t{1} << 20);
    int status = 0;
    waitpid(child, &status, 0);
    if (status != 0 && verb == "list-keys")
        throw Error("GNOME was not found: gsettings does not know {}", kBackgroundSchema);
    if (status != 0) throw Error("gsettings could not {} {}", verb, words[3]);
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
