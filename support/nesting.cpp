#include "support/nesting.h"

#include <algorithm>

namespace snug::tool {
namespace {

// The place of the last character of the string that opens with `quote` at `start`; past the text if it is
// never closed.
size_t end_of_string(std::string_view text, size_t start, std::string_view quote) {
    size_t at = start + quote.size();
    while (at < text.size() && !(text[at] == quote[0] && text.substr(at).starts_with(quote)))
        at += text[at] == '\\' && quote[0] == '"' ? 2U : 1U;
    return at + quote.size() - 1;
}

size_t end_of_toml_string(std::string_view text, size_t start) {
    const std::string_view three = text.substr(start, 3);
    if (three != R"(""")" && three != "'''") return end_of_string(text, start, three.substr(0, 1));
    // Quotes that touch the closing three belong to the string.
    return std::min(text.find_first_not_of(three[0], end_of_string(text, start, three)), text.size()) - 1;
}

} // namespace

bool is_json_too_deep(std::string_view text) {
    size_t depth = 0;
    for (size_t at = 0; at < text.size() && depth <= kDeepestJson; ++at) {
        const char c = text[at];
        if (c == '"') at = end_of_string(text, at, "\"");
        if (c == '[' || c == '{') ++depth;
        if ((c == ']' || c == '}') && depth > 0) --depth;
    }
    return depth > kDeepestJson;
}

TomlKeys measure_toml_keys(std::string_view text) {
    TomlKeys keys;
    size_t dots = 0;
    bool is_in_value = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\'') at = end_of_toml_string(text, at);
        if (c == '#') at = std::min(text.find('\n', at), text.size()) - 1;
        if (c == '.' && ++dots >= kMaxTomlKeyParts)
            return {1 + size_t(std::ranges::count(text.substr(0, at), '\n')), 0};
        if (c == '=' || (c == ']' && !is_in_value)) keys.named_tables += dots + size_t(c == ']');
        if (c == '=' || c == '\n') is_in_value = c == '=';
        if (c == '=' || c == '\n' || c == ',' || c == ']') dots = 0;
    }
    return keys;
}

} // namespace snug::tool
