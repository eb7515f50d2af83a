#include "pipelines/sheet/exporters/escapes.h"

#include <fmt/format.h>

#include <cstdint>
#include <utility>

namespace snug::tool {
namespace {

bool is_control_byte(uint8_t byte) { return byte < 0x20 || byte == 0x7f; }

// `escape` gives nothing for a byte that stays.
template <class Escape> std::string with_escapes(std::string_view text, Escape escape) {
    std::string result;
    for (const char c : text) {
        const std::string escaped = escape(uint8_t(c));
        escaped.empty() ? result += c : result += escaped;
    }
    return result;
}

std::string backslashed(uint8_t byte) { return {'\\', char(byte)}; }

} // namespace

std::string json_escaped(std::string_view text) {
    std::string result = with_escapes(text, [](uint8_t byte) {
        if (byte == '"' || byte == '\\') return backslashed(byte);
        // Java would read the numbers of these as real line ends.
        if (byte == '\n' || byte == '\r') return backslashed(byte == '\n' ? 'n' : 'r');
        return is_control_byte(byte) || byte == '\'' ? fmt::format("\\u{:04x}", byte) : "";
    });
    // These end a line in C# and YAML.
    for (const auto &[end, escaped] : {std::pair<std::string_view, const char *>{"\xc2\x85", "\\u0085"},
                                       {"\xe2\x80\xa8", "\\u2028"},
                                       {"\xe2\x80\xa9", "\\u2029"}})
        for (size_t at = 0; (at = result.find(end, at)) != std::string::npos;)
            result.replace(at, end.size(), escaped);
    return result;
}

std::string c_escaped(std::string_view text) {
    return with_escapes(text, [](uint8_t byte) {
        if (byte == '"' || byte == '\\') return backslashed(byte);
        // Two question marks begin a trigraph.
        return is_control_byte(byte) || byte >= 0x80 || byte == '?' ? fmt::format("\\{:03o}", byte) : "";
    });
}

std::string lua_escaped(std::string_view text) {
    return with_escapes(text, [](uint8_t byte) {
        if (byte == '"' || byte == '\'' || byte == '\\') return backslashed(byte);
        return is_control_byte(byte) ? fmt::format("\\{:03}", byte) : "";
    });
}

std::string css_escaped(std::string_view text) {
    return with_escapes(text, [is_first = true](uint8_t byte) mutable {
        const bool is_letter = ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' || byte >= 0x80;
        const bool is_digit = byte >= '0' && byte <= '9';
        const bool may_be_digit = !std::exchange(is_first, false);
        if (is_letter || (may_be_digit && (is_digit || byte == '-'))) return std::string();
        return is_digit || is_control_byte(byte) ? fmt::format("\\{:x} ", byte) : backslashed(byte);
    });
}

std::string xml_escaped(std::string_view text) {
    return with_escapes(text, [](uint8_t byte) -> std::string {
        switch (byte) {
        case '&': return "&amp;";
        case '<': return "&lt;";
        case '>': return "&gt;";
        case '"': return "&quot;";
        default: return byte < 0x20 || byte == '\'' ? fmt::format("&#{};", byte) : "";
        }
    });
}

std::string csv_escaped(std::string_view text) {
    return with_escapes(text, [](uint8_t byte) { return std::string(byte == '"' ? "\"\"" : ""); });
}

} // namespace snug::tool
