// POSIX's fnmatch with GNU's FNM_CASEFOLD and FNM_LEADING_DIR, which other systems lack.
#include "support/glob.h"

#include <algorithm>
#include <array>
#include <locale>
#include <optional>

namespace snug::tool {
namespace {

int folded(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : static_cast<unsigned char>(c); }

char take_plain(std::string_view &pattern) {
    if (pattern.size() > 1 && pattern[0] == '\\') pattern.remove_prefix(1);
    const char c = pattern[0];
    pattern.remove_prefix(1);
    return c;
}

// Takes a class such as [:digit:], if there is one.
std::optional<bool> take_class(std::string_view &pattern, char c) {
    using Base = std::ctype_base;
    const std::array<std::pair<std::string_view, Base::mask>, 9> classes{{{"[:alnum:]", Base::alnum},
                                                                          {"[:alpha:]", Base::alpha},
                                                                          {"[:blank:]", Base::blank},
                                                                          {"[:digit:]", Base::digit},
                                                                          {"[:lower:]", Base::lower},
                                                                          {"[:punct:]", Base::punct},
                                                                          {"[:space:]", Base::space},
                                                                          {"[:upper:]", Base::upper},
                                                                          {"[:xdigit:]", Base::xdigit}}};
    for (const auto &[name, mask] : classes) {
        if (!pattern.starts_with(name)) continue;
        pattern.remove_prefix(name.size());
        return std::use_facet<std::ctype<char>>(std::locale::classic()).is(mask, c);
    }
    return std::nullopt;
}

// Takes a set in brackets, if it is closed.
std::optional<bool> take_set(std::string_view &pattern, char c) {
    std::string_view rest = pattern.substr(1);
    const bool is_inverted = rest.starts_with('!') || rest.starts_with('^');
    if (is_inverted) rest.remove_prefix(1);
    bool holds = false;
    for (bool is_first = true; !rest.empty() && (is_first || rest[0] != ']'); is_first = false) {
        if (const std::optional<bool> in_class = take_class(rest, c)) {
            holds |= *in_class;
            continue;
        }
        const int low = folded(take_plain(rest));
        const bool is_range = rest.size() > 1 && rest[0] == '-' && rest[1] != ']';
        if (is_range) rest.remove_prefix(1);
        holds |= low <= folded(c) && folded(c) <= (is_range ? folded(take_plain(rest)) : low);
    }
    if (rest.empty()) return std::nullopt;
    pattern = rest.substr(1);
    return holds != is_inverted;
}

// Takes what stands for one character.
bool take_one(std::string_view &pattern, char c) {
    if (pattern[0] == '[')
        if (const std::optional<bool> in_set = take_set(pattern, c)) return *in_set;
    const bool is_any = pattern[0] == '?';
    return folded(take_plain(pattern)) == folded(c) || is_any;
}

} // namespace

// After a mismatch only the last star needs to take more, so the time is at most the product of the lengths.
bool fits_glob(std::string_view pattern, std::string_view name) {
    std::string_view after_star, left_by_star;
    for (;;) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = pattern;
            left_by_star = name;
        } else if (pattern.empty() && (name.empty() || name[0] == '/')) {
            return true;
        } else if (!pattern.empty() && !name.empty() && take_one(pattern, name[0])) {
            name.remove_prefix(1);
        } else if (left_by_star.empty()) {
            return false;
        } else {
            left_by_star.remove_prefix(1);
            pattern = after_star;
            name = left_by_star;
        }
    }
}

} // namespace snug::tool
