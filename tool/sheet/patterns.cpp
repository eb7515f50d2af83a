#include "sheet/patterns.h"

#include <fnmatch.h>

namespace snug::tool {

bool matches_pattern(const std::string &pattern, const std::string &name) {
    std::string plain = pattern;
    if (plain.ends_with('/')) plain.pop_back();
    const bool is_rooted = plain.find('/') != std::string::npos;
    for (const std::string_view root : {"./", "/"})
        if (plain.starts_with(root)) plain.erase(0, root.size());
    const auto fits_from = [&](size_t start) {
        return fnmatch(plain.c_str(), name.c_str() + start, FNM_CASEFOLD | FNM_LEADING_DIR) == 0;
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

} // namespace snug::tool
