#include "sheet/stamp.h"

#include "support/hash.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <sstream>

namespace snug::tool {

Stamp::Stamp(const SheetJob &job, const OutputNames &names, const Sources &sources)
    : path_(names.folder() / fmt::format(".{}.snugstamp", names.name())) {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    Hash hash;
    hash.add(std::string_view(snug_version())).add(job.settings_text);
    for (const std::string &fault : sources.faults) hash.add(fault);
    for (const Source &source : sources.files) {
        hash.add(source.path).add(source.name).add(source.status.hash);
        has_fresh_input_ |= source.status.unsure_until > now;
    }
    // The depfile lists them.
    for (const fs::path &folder : sources.folders)
        if (!job.depfile.empty()) hash.add(folder.native());
    inputs_hash_ = hash.value();
}

std::string Stamp::header(std::span<const fs::path> outputs) const {
    Hash hash;
    hash.add(inputs_hash_);
    for (const fs::path &path : outputs) hash.add(path.native()).add(status_of(path.c_str()).hash);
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
