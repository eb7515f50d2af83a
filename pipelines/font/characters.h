// Which characters go into an atlas.
#pragma once

#include <hb.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace snug::tool::font {

struct CodeRange {
    char32_t first, last;
};

// "U+400-4FF", "0x400-0x4ff", "1024-1279", or one code point in any of these spellings.
std::optional<CodeRange> parse_range(std::string_view text);

// Stands for every character that an atlas lacks. It is no code point.
constexpr char32_t kMissingGlyphCode = 0xffffffff;

// The union of these. If all are empty: printable ASCII.
struct CharacterRequest {
    std::vector<std::string> texts; // in UTF-8
    std::vector<CodeRange> ranges;
    bool all = false;
    bool missing_glyph = false;
};

// For a character that only steers its neighbours, such as a joiner. It has no ink and no advance.
constexpr uint32_t kNoGlyph = 0xffffffff;

struct Character {
    char32_t code;
    uint32_t glyph;    // 0 is the font's picture of a missing character
    uint32_t font = 0; // among the fallbacks, from 1
};

// Both in the order of their code points.
struct Selection {
    std::vector<Character> found;
    std::vector<char32_t> missing;
};

// Each character comes from the first of `fonts` that has it.
Selection select_characters(const CharacterRequest &request, std::span<hb_font_t *const> fonts);

// Those that were found, then the missing ones and kMissingGlyphCode with glyph 0; all in order.
std::vector<Character> with_missing_glyph(Selection selection);

bool is_symbol_or_punctuation(char32_t code);
std::string to_utf8(char32_t code);
// Such as "U+00E9 é, U+4E00-4E08 and 12 more". `codes` are in order.
std::string list_characters(std::span<const char32_t> codes);

} // namespace snug::tool::font
