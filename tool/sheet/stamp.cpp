// A header and then records, each ended by a zero byte. A record's first letter is kOutput, for a path, or
// the kind of a notice. A stamp of any other version is stale.
#include "sheet/stamp.h"

#include "pages/earlier_build.h"
#include "support/hash.h"

#include <fmt/format.h>

#include <chrono>
#include <sstream>

namespace snug::tool {
namespace {

constexpr char kOutput = 'f';

} // namespace

Stamp::Stamp(const SheetJob &job, AtlasName atlas, const Sources &sources)
    : atlas_(std::move(atlas)), path_(atlas_.folder / fmt::format(".{}.snugstamp", atlas_.name)) {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    Hash hash;
    hash.add(std::string_view(snug_version())).add(job.settings_text);
    for (const std::string &fault : sources.faults) hash.add(fault);
    for (const Notice &notice : sources.notices) hash.add(notice.text);
    for (const Source &source : sources.files) {
        hash.add(source.path).add(source.name).add(source.was_found_in_folder).add(source.status.hash);
        has_fresh_input_ |= source.status.unsure_until > now;
    }
    // The depfile lists them.
    for (const fs::path &folder : sources.folders)
        if (!job.depfile.empty()) hash.add(folder.native());
    inputs_hash_ = hash.value();
}

std::string Stamp::header(std::span<const std::string> records) const {
    Hash hash;
    hash.add(inputs_hash_);
    for (const std::string &record : records) {
        hash.add(record);
        if (record.starts_with(kOutput)) hash.add(status_of(record.c_str() + 1).hash);
    }
    // A checkout can bring back the page of another build.
    for (const auto &[name, suffix] : names_of_atlas(atlas_, list_folder_names(atlas_.folder)))
        if (suffix.is_of_page() || is_data_ending(suffix.ending)) hash.add(name);
    return fmt::format("snugpack stamp 2 {:016x}", hash.value());
}

std::optional<Notices> Stamp::notices_if_current() const {
    std::istringstream stored(read_if_present(path_).value_or(""));
    std::string first;
    std::getline(stored, first, '\0');
    std::vector<std::string> records;
    for (std::string record; std::getline(stored, record, '\0');) records.push_back(record);
    if (first != header(records)) return std::nullopt;
    Notices notices;
    for (const std::string &record : records)
        if (!record.empty() && record[0] != kOutput) notices.add({NoticeKind(record[0]), record.substr(1)});
    return notices;
}

// The hash covers the whole file, so one that is cut short or not written at all is merely stale.
void Stamp::write(std::span<const fs::path> outputs, const Notices &notices) const {
    std::vector<std::string> records;
    for (const fs::path &path : outputs) records.push_back(kOutput + path.native());
    for (const Notice &notice : notices)
        if (notice.kind != NoticeKind::kEvent) records.push_back(char(notice.kind) + notice.text);
    std::string text = (has_fresh_input_ ? "snugpack stamp 2 unsure" : header(records)) + '\0';
    for (const std::string &record : records) text += record + '\0';
    std::error_code ignored;
    fs::remove(path_, ignored);
    if (const File file{std::fopen(path_.c_str(), "wbx")})
        (void)std::fwrite(text.data(), 1, text.size(), file.get());
}

} // namespace snug::tool
