// What Windows' users type, turned into what the rest of the command knows. Its shells leave wildcards to the
// program.
#include "builder/disk/platform.h"
#include "support/windows_names.h"

#include <algorithm>
#include <utility>

namespace snug::tool {
namespace {

Path with_slashes(std::string text) {
    std::ranges::replace(text, '\\', '/');
    // This prefix only asks for long paths, which work without it.
    if (text.starts_with("//?/UNC/")) text.erase(2, 6);
    if (text.starts_with("//?/") && text.find(':') == 5) text.erase(0, 4);
    // C:a starts in that drive's current folder, so no name can be put after a mere C:.
    const Path path = text;
    return path.root().ends_with(':') ? absolute_path(path) : path;
}

bool has_wildcard(std::string_view text) { return text.find_first_of("*?") != std::string_view::npos; }

// Only * and ? count. Brackets are common in names on Windows.
bool fits_wildcards(std::string_view pattern, std::string_view name) {
    const auto skip_character = [](std::string_view &text) {
        do text.remove_prefix(1);
        while (!text.empty() && (text[0] & 0xC0) == 0x80);
    };
    std::string_view after_star, left_by_star;
    while (!pattern.empty() || !name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = pattern;
            left_by_star = name;
        } else if (!name.empty() && (pattern.starts_with('?') || pattern.starts_with(name[0]))) {
            pattern[0] == '?' ? skip_character(name) : name.remove_prefix(1);
            pattern.remove_prefix(1);
        } else if (left_by_star.empty()) {
            return false;
        } else {
            skip_character(left_by_star);
            pattern = after_star;
            name = left_by_star;
        }
    }
    return true;
}

void add_matches(const Path &folder, std::string_view name, std::vector<Path> &matches) {
    if (!has_wildcard(name)) return matches.push_back(folder / std::string(name));
    const std::string pattern = case_folded(name);
    read_folder(folder.empty() ? "." : folder, [&](const FolderEntry &entry) {
        if ((!entry.is_hidden || name[0] == '.') && fits_wildcards(pattern, case_folded(entry.name)))
            matches.push_back(folder / entry.name);
    });
}

std::vector<std::string> expanded(const Path &pattern) {
    std::vector<Path> matches{std::string(pattern.root())};
    for (const std::string_view name : pattern.names())
        for (const Path &folder : std::exchange(matches, {})) add_matches(folder, name, matches);
    const bool wants_folders = pattern.string().ends_with('/');
    std::vector<std::string> paths;
    for (const Path &match : matches)
        if (const FileType type = look_at(match).type;
            wants_folders ? type == FileType::kFolder : type != FileType::kMissing)
            paths.push_back(match.string());
    std::ranges::sort(paths);
    return paths;
}

} // namespace

std::vector<std::string> typed_paths(std::vector<std::string> typed, Wildcards wildcards) {
    if (!has_windows_paths()) return typed;
    std::vector<std::string> paths;
    for (std::string &text : typed) {
        const Path path = with_slashes(std::move(text));
        const size_t count = paths.size();
        if (wildcards == Wildcards::kExpand && has_wildcard(path.string()))
            std::ranges::move(expanded(path), std::back_inserter(paths));
        if (paths.size() == count) paths.push_back(path.string());
    }
    return paths;
}

} // namespace snug::tool
