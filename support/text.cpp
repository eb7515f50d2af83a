#include "support/text.h"

#include "support/error.h"

#include <algorithm>

#include <utf8.h>

namespace snug::tool {
namespace {

// Appends to `out`, and stops at the first invalid sequence.
bool convert_utf16(std::string_view bytes, std::string &out) {
    const size_t high = bytes[0] == '\xff' ? 1 : 0;
    std::u16string units;
    for (size_t at = 0; at + 1 < bytes.size(); at += 2)
        units += char16_t(uint8_t(bytes[at + high]) << 8 | uint8_t(bytes[at + 1 - high]));
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(out));
    } catch (const utf8::exception &) {
        return false;
    }
    return bytes.size() % 2 == 0;
}

} // namespace

std::string decode_text(std::string_view bytes, const std::string &name, std::string_view if_office_file) {
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0"))
        throw Error("{}: {}", name, if_office_file);
    const bool is_wide = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    std::string text;
    if (!is_wide) text.assign(bytes.begin(), utf8::find_invalid(bytes.begin(), bytes.end()));
    const bool is_valid = is_wide ? convert_utf16(bytes, text) : text.size() == bytes.size();
    if (const size_t end = std::min(text.find('\0'), text.size()); !is_valid || end < text.size()) {
        const auto line = 1 + std::count(text.begin(), text.begin() + ptrdiff_t(end), '\n');
        throw Error("{}:{}: this is not UTF-8 text; save the file as UTF-8", name, line);
    }
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    return text;
}

bool is_utf8(std::string_view bytes) { return utf8::is_valid(bytes.begin(), bytes.end()); }

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char &c : lower)
        if (c >= 'A' && c <= 'Z') c = char(c - 'A' + 'a');
    return lower;
}

std::string_view trimmed(std::string_view text) {
    for (size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\xc2\xa0"}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        size_t unsafe = uint8_t(text[0]) < 0x20 || text[0] == 0x7f ? 1 : 0;
        if (text.size() > 1 && text[0] == '\xc2' && uint8_t(text[1]) < 0xa0) unsafe = 2;
        if (text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf")) unsafe = 3;
        safe += unsafe > 0 ? '?' : text[0];
        text.remove_prefix(std::max<size_t>(unsafe, 1));
    }
    return safe;
}

std::string percent_encoded(std::string_view text, std::string_view also_plain) {
    std::string encoded;
    for (const char c : text) {
        const bool is_plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
                              also_plain.find(c) != std::string_view::npos;
        encoded += is_plain ? std::string(1, c) : fmt::format("%{:02X}", uint8_t(c));
    }
    return encoded;
}

std::string with_unix_line_ends(std::string text) {
    size_t kept = std::min(text.find("\r\n"), text.size());
    for (size_t at = kept; at < text.size(); ++at)
        if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at];
    text.resize(kept);
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t start = 0; start <= text.size(); start += parts.back().size() + 1)
        parts.push_back(text.substr(start, text.find(separator, start) - start));
    return parts;
}

bool is_naturally_less(std::string_view a, std::string_view b) {
    constexpr std::string_view kDigits = "0123456789";
    const auto same = size_t(std::ranges::mismatch(a, b).in1 - a.begin());
    const std::string_view shared = a.substr(0, same).substr(a.substr(0, same).find_last_not_of(kDigits) + 1);
    a.remove_prefix(same);
    b.remove_prefix(same);
    const size_t digits_a = std::min(a.find_first_not_of(kDigits), a.size());
    const size_t digits_b = std::min(b.find_first_not_of(kDigits), b.size());
    const bool are_whole_numbers =
        shared.empty() ? std::min(digits_a, digits_b) > 0 && a[0] != '0' && b[0] != '0' : shared[0] != '0';
    if (are_whole_numbers && digits_a != digits_b) return digits_a < digits_b;
    const bool is_after_zeros = !shared.empty() && shared.find_first_not_of('0') == std::string_view::npos;
    if (is_after_zeros && (digits_a == 0) != (digits_b == 0)) return digits_b == 0;
    return a < b;
}

std::string counted(size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace snug::tool
