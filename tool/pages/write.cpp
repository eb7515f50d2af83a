#include "pages/write.h"

#include "support/error.h"

#include <algorithm>
#include <csignal>
#include <set>

namespace snug::tool {
namespace {

// A request to end waits until all files are in place, so that pages and data never come from two builds.
class DelayedSignals {
  public:
    DelayedSignals() {
        sigset_t ending;
        sigemptyset(&ending);
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&ending, signal);
        pthread_sigmask(SIG_BLOCK, &ending, &before_);
    }
    DelayedSignals(const DelayedSignals &) = delete;
    DelayedSignals &operator=(const DelayedSignals &) = delete;
    ~DelayedSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

  private:
    sigset_t before_{};
};

void refuse_to_touch(std::span<const fs::path> inputs, const Update &update) {
    std::set<FileIdentity> touched;
    const auto note = [&](const fs::path &path) {
        if (const auto identity = identity_of(path)) touched.insert(*identity);
    };
    for (const OutputFile &file : update.files) note(file.path);
    std::ranges::for_each(update.leftovers, note);
    if (touched.empty()) return;
    for (const fs::path &input : inputs)
        if (const auto identity = identity_of(input); identity && touched.contains(*identity))
            throw Error("{}: the atlas would overwrite this input; choose another name for the output",
                        input.string());
}

void refuse_clashes(std::span<const OutputFile> files, const OutputNames &names) {
    std::set<fs::path> seen;
    for (const OutputFile &file : files) {
        if (!seen.insert(fs::absolute(file.path).lexically_normal()).second)
            throw Error("{}: two outputs would have this name", file.path.string());
        // Page 1 of "hud" and the only page of "hud-1" have one name.
        if (names.is_page_of_another_atlas(file.path))
            throw Error(
                "{}: this is a page of another atlas; remove it, or choose another name for the output",
                file.path.string());
    }
}

} // namespace

std::vector<fs::path> paths_of(std::span<const OutputFile> files) {
    std::vector<fs::path> paths(files.size());
    std::ranges::transform(files, paths.begin(), &OutputFile::path);
    return paths;
}

std::vector<fs::path> leftover_files(std::span<const EarlierPage> earlier,
                                     std::span<const OutputFile> files) {
    std::set<fs::path> kept;
    for (const OutputFile &file : files) kept.insert(file.path);
    std::vector<fs::path> leftovers;
    for (const EarlierPage &page : earlier) {
        // The page goes last, since only its mark tells a later build of the data file.
        if (kept.insert(page.data).second && fs::is_regular_file(page.data)) leftovers.push_back(page.data);
        if (!kept.contains(page.image)) leftovers.push_back(page.image);
    }
    return leftovers;
}

void apply_update(const Update &update, const OutputNames &names, std::span<const fs::path> inputs) {
    refuse_to_touch(inputs, update);
    refuse_clashes(update.files, names);
    const DelayedSignals delayed;
    OutputFiles output;
    for (const OutputFile &file : update.files) output.add(file.path, file.bytes);
    output.commit();
    for (const fs::path &path : update.leftovers) {
        std::error_code error;
        fs::remove(path, error);
        if (error) throw Error("{}: cannot remove: {}", path.string(), error.message());
    }
}

void note_removals(const Update &update, std::vector<std::string> &notices) {
    constexpr size_t kMostNamed = 6;
    for (size_t i = 0; i < std::min(update.leftovers.size(), kMostNamed); ++i)
        notices.push_back(
            fmt::format("removed {}, which an earlier build made", update.leftovers[i].string()));
    if (update.leftovers.size() > kMostNamed)
        notices.push_back(fmt::format("and {} more", update.leftovers.size() - kMostNamed));
}

} // namespace snug::tool
