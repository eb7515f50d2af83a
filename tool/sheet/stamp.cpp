#include "sheet/stamp.h"

#include "support/hash.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <set>
#include <sstream>

#include <sys/stat.h>

namespace snug::tool {
namespace {

using Nanoseconds = std::chrono::nanoseconds;

struct FileStatus {
    uint64_t hash;
    Nanoseconds unsure_until; // a further change before then could leave the file's times as they are
};

FileStatus status_of(const fs::path &path) {
    using namespace std::chrono_literals;
    struct stat info {};
    if (stat(path.c_str(), &info) != 0) info = {};
    const std::array<int64_t, 6> facts{info.st_size,         int64_t(info.st_ino), info.st_mtim.tv_sec,
                                       info.st_mtim.tv_nsec, info.st_ctim.tv_sec,  info.st_ctim.tv_nsec};
    const Nanoseconds tick = info.st_ctim.tv_nsec == 0 ? 2s : 20ms; // FAT counts in steps of two seconds
    return {Hash().add(path.native()).add(facts).value(),
            std::chrono::seconds(info.st_ctim.tv_sec) + Nanoseconds(info.st_ctim.tv_nsec) + tick};
}

} // namespace

Stamp::Stamp(const SheetJob &job, const OutputNames &names, const Sources &sources, const Workers &workers)
    : path_(names.folder() / fmt::format(".{}.snugstamp", names.name())) {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    Hash hash;
    hash.add(std::string_view(snug_version())).add(job.settings_text);
    for (const std::string &fault : sources.faults) hash.add(fault);
    std::vector<FileStatus> statuses(sources.files.size());
    workers.run("looking", statuses.size(),
                [&](size_t i) { statuses[i] = status_of(sources.files[i].path); });
    for (size_t i = 0; i < statuses.size(); ++i) {
        hash.add(sources.files[i].name).add(statuses[i].hash);
        has_fresh_input_ |= statuses[i].unsure_until > now;
    }
    // The depfile lists them.
    for (const fs::path &folder : sources.folders)
        if (!job.depfile.empty()) hash.add(folder.native());
    inputs_hash_ = hash.value();
}

std::string Stamp::header(std::span<const fs::path> outputs) const {
    Hash hash;
    hash.add(inputs_hash_);
    for (const fs::path &path : outputs) hash.add(status_of(path).hash);
    return fmt::format("snugpack stamp 1 {:016x}", hash.value());
}

// The header, then the outputs' paths; each ends with a zero byte.
bool Stamp::is_current(std::span<const EarlierPage> pages) const {
    std::istringstream stored(read_if_present(path_).value_or(""));
    std::string first;
    std::getline(stored, first, '\0');
    std::vector<fs::path> outputs;
    for (std::string path; std::getline(stored, path, '\0');) outputs.emplace_back(path);
    const std::set<fs::path> known(outputs.begin(), outputs.end());
    return first == header(outputs) &&
           std::ranges::all_of(pages, [&](const EarlierPage &page) { return known.contains(page.image); });
}

void Stamp::write(std::span<const fs::path> outputs) const {
    std::string text = (has_fresh_input_ ? "snugpack stamp 1 unsure" : header(outputs)) + '\0';
    for (const fs::path &path : outputs) text += path.native() + '\0';
    OutputFiles files;
    files.add(path_, text);
    files.commit();
}

} // namespace snug::tool
