// A header and then records, each ended by a zero byte, and then the cache. A record's first letter says what
// it is. A stamp of any other version is stale.
#include "builder/jobs/stamp.h"

#include "builder/output/earlier_build.h"
#include "support/hash.h"
#include "support/text.h"

#include <fmt/format.h>

#include <sstream>

namespace snug::tool {
namespace {

constexpr char kOutput = 'f';
constexpr char kPage = 'p';
// A notice is these two, and then one with the letter of its kind.
constexpr char kNoticeFile = 'F';
constexpr char kNoticeRemedy = 'R';

PageSummary parse_page(const std::string &text) {
    PageSummary page{};
    std::istringstream words(text);
    words >> page.size.w >> page.size.h >> page.item_count >> page.scale;
    std::getline(words.ignore(), page.name, '\0');
    return page;
}

} // namespace

Stamp::Stamp(AtlasName atlas, InputState inputs)
    : atlas_(std::move(atlas)), path_(fmt::format("{}.{}.snugstamp", atlas_.folder, atlas_.name)),
      inputs_(inputs), stored_(read_if_present(path_).value_or("")) {}

std::string Stamp::header(std::span<const std::string_view> records) const {
    Hash hash = inputs_.hash;
    for (const std::string_view record : records) {
        hash.add(record);
        if (record.starts_with(kOutput)) hash.add(status_of(std::string(record.substr(1))).hash);
    }
    // A checkout can bring back the page of another build.
    for (const auto &[name, suffix] : names_of_atlas(atlas_, list_folder_names(atlas_.folder)))
        if (suffix.is_of_page() || is_data_extension(suffix.extension)) hash.add(name);
    return fmt::format("snugpack stamp 3 {:016x}", hash.value());
}

std::optional<Outcome> Stamp::outcome_if_current() const {
    const std::vector<std::string_view> parts = split(stored_, '\0');
    if (parts.size() < 2) return std::nullopt;
    const auto records = std::span(parts).subspan(1, parts.size() - 2);
    if (parts[0] != header(records)) return std::nullopt;
    Outcome outcome;
    Notice notice{};
    for (const std::string_view record : records) {
        if (record.empty()) continue;
        const std::string text(record.substr(1));
        switch (record[0]) {
        case kOutput: outcome.files.push_back(text); break;
        case kPage: outcome.pages.push_back(parse_page(text)); break;
        case kNoticeFile: notice.file = text; break;
        case kNoticeRemedy: notice.remedy = text; break;
        default: outcome.notices.add({NoticeKind(record[0]), text, notice.file, notice.remedy});
        }
    }
    return outcome;
}

// Hashes cover all of the file, so one that is cut short or not written at all is merely stale.
void Stamp::write(const Outcome &outcome, std::string_view cache, bool may_skip_next) const {
    std::string records;
    const auto add = [&](char letter, const std::string &text) { records += '\0' + (letter + text); };
    for (const std::string &path : outcome.files) add(kOutput, path);
    for (const PageSummary &page : outcome.pages)
        add(kPage,
            fmt::format("{} {} {} {} {}", page.size.w, page.size.h, page.item_count, page.scale, page.name));
    for (const Notice &notice : outcome.notices) {
        if (notice.kind == NoticeKind::kEvent) continue;
        add(kNoticeFile, notice.file);
        add(kNoticeRemedy, notice.remedy);
        add(char(notice.kind), notice.text);
    }
    const std::vector<std::string_view> parts = split(records, '\0');
    const std::string first =
        may_skip_next && !inputs_.is_fresh ? header(std::span(parts).subspan(1)) : "snugpack stamp 3 unsure";
    remove_file(path_);
    if (const File file = create_like(path_, {}))
        write_bytes(file.get(), (first + records + '\0').append(cache));
}

} // namespace snug::tool
