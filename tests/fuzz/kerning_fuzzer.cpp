// The bytes as a font's GPOS, kern and kerx table. Only pairs of the atlas's glyphs may come out.
#include "fuzz/reading.h"
#include "pipelines/font/kerning_tables.h"

void snug::test::fuzz_kerning(std::span<const uint8_t> bytes) {
    using namespace tool::font;
    PairList pairs({0, 1, 2, 3, 5, 8, 256, 65535});
    pairs.spend(kMaxPairSteps - 20'000); // the whole budget would take many seconds under a sanitizer
    try {
        for (const auto add_pairs : {add_gpos_pairs, add_kern_pairs, add_kerx_pairs})
            add_pairs(Table(as_text(bytes)), pairs);
    } catch (const TooManyPairs &) {
        return;
    }
    for (const GlyphPair pair : pairs.take())
        require(pairs.has_glyph(pair.first) && pairs.has_glyph(pair.second), "a pair is of other glyphs");
}
