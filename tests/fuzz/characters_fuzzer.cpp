// The bytes as a value of `font --range` and as a file for --chars-from, through to the list of what is
// missing.
#include "fuzz/reading.h"
#include "pipelines/font/characters.h"
#include "support/text.h"

void snug::test::fuzz_characters(std::span<const uint8_t> bytes) {
    namespace font = tool::font;
    font::CharacterRequest request;
    if (const std::optional<font::CodeRange> range = font::parse_range(as_text(bytes))) {
        require(range->first <= range->last && range->last <= 0x10ffff, "a range is not in Unicode");
        request.ranges.push_back({range->first, std::min<char32_t>(range->last, range->first + 300)});
    }
    read_or_refuse("text.txt",
                   [&] { request.texts.push_back(tool::decode_text(as_text(bytes), "text.txt")); });

    const font::Selection selection = font::select_characters(request, std::array{hb_font_get_empty()});
    for (const font::Character &found : selection.found)
        require(found.glyph == font::kNoGlyph, "an empty font gave a glyph");
    require(std::ranges::is_sorted(selection.missing), "the missing characters are out of order");
    const std::string list = font::list_characters(selection.missing);
    require(tool::is_utf8(list) && tool::printable(list) == list, "the list cannot be shown");
}
