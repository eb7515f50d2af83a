// Measures taken before a text is parsed, since the JSON and TOML libraries put no bound on them.
#pragma once

#include <string_view>

namespace snug::tool {

// Each level costs the parser some 80 bytes, for one byte of text.
bool is_json_too_deep(std::string_view text);
constexpr size_t kDeepestJson = 256;

struct TomlKeys {
    // Each part of a key such as a.b.c costs the parser a stack frame. The first line with too many, or 0.
    size_t too_deep_line = 0;
    // Roughly, in headers and dotted keys. The parser's time grows with their square.
    size_t named_tables = 0;
};
TomlKeys measure_toml_keys(std::string_view text);
constexpr size_t kMaxTomlKeyParts = 16;

} // namespace snug::tool
