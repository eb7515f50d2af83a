#include "pipelines/font/characters.h"

#include "pipelines/font/handles.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace snug::tool::font {
namespace {

constexpr char32_t kLastCode = 0x10ffff;

hb_unicode_general_category_t category_of(char32_t code) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
}

bool take_hex_prefix(std::string_view &text) {
    const bool has_prefix = text.starts_with("u+") || text.starts_with("0x");
    if (has_prefix) text.remove_prefix(2);
    return has_prefix;
}

std::optional<char32_t> parse_code(std::string_view digits, bool is_hex) {
    uint32_t code = 0;
    const char *end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data(), end, code, is_hex ? 16 : 10);
    if (parsed.ec != std::errc() || parsed.ptr != end || code > kLastCode) return std::nullopt;
    // Whoever writes 0400 most likely means U+0400.
    if (!is_hex && digits.size() > 1 && digits[0] == '0') return std::nullopt;
    return code;
}

void add_text(std::string_view text, hb_set_t *codes) {
    constexpr size_t kBytesAtOnce = 1 << 16;
    const Owned<hb_buffer_t> buffer(hb_buffer_create());
    while (!text.empty()) {
        size_t length = std::min(text.size(), kBytesAtOnce);
        while (length < text.size() && (uint8_t(text[length]) & 0xc0) == 0x80) ++length;
        hb_buffer_clear_contents(buffer.get());
        hb_buffer_add_utf8(buffer.get(), text.data(), int(length), 0, -1);
        unsigned count = 0;
        const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(buffer.get(), &count);
        for (const hb_glyph_info_t &info : std::span(decoded, count))
            if (info.codepoint != '\n' && info.codepoint != '\r') hb_set_add(codes, info.codepoint);
        text.remove_prefix(length);
    }
}

// A range may span holes in Unicode, and no font is expected to draw a control character.
bool is_worth_reporting(char32_t code, bool is_from_text) {
    switch (category_of(code)) {
    case HB_UNICODE_GENERAL_CATEGORY_CONTROL:
    case HB_UNICODE_GENERAL_CATEGORY_SURROGATE: return false;
    case HB_UNICODE_GENERAL_CATEGORY_UNASSIGNED: return is_from_text;
    default: return true;
    }
}

bool shows_alone(char32_t code) {
    const hb_unicode_general_category_t category = category_of(code);
    const bool is_letter = category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
                           category <= HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER;
    return is_letter || (category >= HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER &&
                         category <= HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL);
}

// Unicode's default ignorable format characters and selectors. Fonts have marks for some, which only editors
// show. The soft hyphen is left to the font.
bool is_invisible(char32_t code) {
    static constexpr std::array<CodeRange, 9> kRanges{{{0x34f, 0x34f},
                                                       {0x61c, 0x61c},
                                                       {0x180b, 0x180f},
                                                       {0x200b, 0x200f},
                                                       {0x202a, 0x202e},
                                                       {0x2060, 0x206f},
                                                       {0xfe00, 0xfe0f},
                                                       {0xfeff, 0xfeff},
                                                       {0xe0000, 0xe01ef}}};
    return std::ranges::any_of(
               kRanges, [code](CodeRange range) { return code >= range.first && code <= range.last; }) &&
           category_of(code) != HB_UNICODE_GENERAL_CATEGORY_UNASSIGNED;
}

std::optional<Character> find_character(char32_t code, std::span<hb_font_t *const> fonts) {
    if (category_of(code) == HB_UNICODE_GENERAL_CATEGORY_SURROGATE) return std::nullopt;
    if (is_invisible(code)) return Character{code, kNoGlyph};
    for (uint32_t i = 0; i < fonts.size(); ++i) {
        hb_codepoint_t glyph = 0;
        if (hb_font_get_nominal_glyph(fonts[i], code, &glyph) &&
            glyph < hb_face_get_glyph_count(hb_font_get_face(fonts[i])))
            return Character{code, glyph, i};
    }
    return std::nullopt;
}

} // namespace

std::optional<CodeRange> parse_range(std::string_view text) {
    const std::string lower = ascii_lower(text);
    const size_t dash = lower.find('-');
    std::string_view from = trimmed(std::string_view(lower).substr(0, dash));
    std::string_view to =
        dash == std::string::npos ? from : trimmed(std::string_view(lower).substr(dash + 1));
    const bool from_is_hex = take_hex_prefix(from);
    const bool to_is_hex = take_hex_prefix(to) || from_is_hex;
    const std::optional<char32_t> first = parse_code(from, from_is_hex);
    const std::optional<char32_t> last = parse_code(to, to_is_hex);
    if (!first || !last || *first > *last) return std::nullopt;
    return CodeRange{*first, *last};
}

Selection select_characters(const CharacterRequest &request, std::span<hb_font_t *const> fonts) {
    const Owned<hb_set_t> in_texts(hb_set_create());
    for (const std::string &text : request.texts) add_text(text, in_texts.get());
    const Owned<hb_set_t> asked(hb_set_copy(in_texts.get()));
    for (const CodeRange range : request.ranges) hb_set_add_range(asked.get(), range.first, range.last);
    if (request.texts.empty() && request.ranges.empty() && !request.all)
        hb_set_add_range(asked.get(), ' ', '~');
    const Owned<hb_set_t> wanted(hb_set_copy(asked.get()));
    for (hb_font_t *font : fonts.first(request.all ? fonts.size() : 0)) {
        // HarfBuzz may leave a font's holes out of what the set held before.
        const Owned<hb_set_t> own(hb_set_create());
        hb_face_collect_unicodes(hb_font_get_face(font), own.get());
        hb_set_union(wanted.get(), own.get());
    }

    Selection selection;
    for (hb_codepoint_t code = HB_SET_VALUE_INVALID; hb_set_next(wanted.get(), &code) && code <= kLastCode;) {
        if (const std::optional<Character> found = find_character(code, fonts))
            selection.found.push_back(*found);
        else if (hb_set_has(asked.get(), code) && is_worth_reporting(code, hb_set_has(in_texts.get(), code)))
            selection.missing.push_back(code);
    }
    return selection;
}

std::vector<Character> with_missing_glyph(Selection selection) {
    for (const char32_t code : selection.missing) selection.found.push_back({code, 0});
    selection.found.push_back({kMissingGlyphCode, 0});
    std::ranges::sort(selection.found, {}, &Character::code);
    return std::move(selection.found);
}

bool is_symbol_or_punctuation(char32_t code) {
    const hb_unicode_general_category_t category = category_of(code);
    return category >= HB_UNICODE_GENERAL_CATEGORY_CONNECT_PUNCTUATION &&
           category <= HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL;
}

std::string to_utf8(char32_t code) {
    if (code < 0x80) return {char(code)};
    const int tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    std::string bytes(1, char(0xff80U >> tail | code >> (6 * tail)));
    for (int i = tail; i-- > 0;) bytes += char(0x80 | (code >> (6 * i) & 0x3f));
    return bytes;
}

std::string list_characters(std::span<const char32_t> codes) {
    constexpr size_t kMaxEntries = 100;
    constexpr size_t kShortestRange = 4;
    if (codes.size() == 1 && codes[0] == kMissingGlyphCode) return "a missing character";
    std::vector<std::string> entries;
    while (!codes.empty() && entries.size() < kMaxEntries) {
        size_t run = 1;
        while (run < codes.size() && codes[run] == codes[0] + run) ++run;
        if (run < kShortestRange) run = 1;
        std::string &entry = entries.emplace_back(fmt::format("U+{:04X}", uint32_t(codes[0])));
        if (run > 1)
            entry += fmt::format("-{:04X}", uint32_t(codes[run - 1]));
        else if (shows_alone(codes[0]))
            entry += " " + to_utf8(codes[0]);
        codes = codes.subspan(run);
    }
    return fmt::format("{}{}", fmt::join(entries, ", "),
                       codes.empty() ? "" : fmt::format(" and {} more", codes.size()));
}

} // namespace snug::tool::font
