#include "pipelines/sheet/patterns.h"

#include "support/glob.h"
#include "support/text.h"

#include <algorithm>

namespace snug::tool {
namespace {

bool matches_pattern(const std::string &pattern, const std::string &name) {
    std::string plain = pattern;
    if (plain.ends_with('/')) plain.pop_back();
    const bool is_rooted = plain.find('/') != std::string::npos;
    for (const std::string_view root : {"./", "/"})
        if (plain.starts_with(root)) plain.erase(0, root.size());
    const auto fits_from = [&](size_t start) {
        return fits_glob(plain, std::string_view(name).substr(start));
    };
    if (fits_from(0)) return true;
    if (is_rooted) {
        // **/ may stand for no folder at all.
        const size_t any_depth = plain.find("**/");
        return any_depth != std::string::npos && (plain.erase(any_depth, 3), fits_from(0));
    }
    for (size_t slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1))
        if (fits_from(slash + 1)) return true;
    return false;
}

} // namespace

void PatternSet::add(const std::vector<std::string> &patterns, size_t id) {
    for (const std::string &pattern : patterns) {
        if (pattern.starts_with('/') && !pattern.ends_with('/') &&
            pattern.find_first_of("*?[\\") == std::string::npos)
            by_path_.emplace(ascii_lower(pattern.substr(1)), entries_.size());
        else
            others_.push_back(entries_.size());
        entries_.push_back({&pattern, id});
    }
}

std::vector<size_t> PatternSet::match(const std::string &name) {
    std::vector<size_t> ids;
    const auto take = [&](size_t entry) {
        entries_[entry].is_used = true;
        ids.push_back(entries_[entry].id);
    };
    for (const size_t entry : others_)
        if (matches_pattern(*entries_[entry].pattern, name)) take(entry);
    for (size_t end = 0; !by_path_.empty() && end != std::string::npos;) {
        end = name.find('/', end + 1);
        const auto [first, last] = by_path_.equal_range(ascii_lower(name.substr(0, end)));
        std::for_each(first, last, [&](const auto &found) { take(found.second); });
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

std::vector<std::string> PatternSet::idle_patterns() const {
    std::vector<std::string> idle;
    for (const Entry &entry : entries_)
        if (!entry.is_used) idle.push_back(*entry.pattern);
    return idle;
}

} // namespace snug::tool
