#include "pipelines/font/pair_list.h"

namespace snug::tool::font {

PairList::PairList(const GlyphList &glyphs) : has_glyph_(size_t{UINT16_MAX} + 1) {
    for (const uint16_t glyph : glyphs) {
        if (!has_glyph(glyph)) glyphs_.push_back(glyph);
        has_glyph_[glyph] = true;
    }
}

void PairList::add(uint16_t first, uint16_t second) {
    spend(1);
    if (!has_glyph(first) || !has_glyph(second)) return;
    if (pairs_.size() == kMaxPairs) throw TooManyPairs();
    pairs_.push_back({first, second});
}

void PairList::add(const GlyphList &firsts, const GlyphList &seconds) {
    spend(1 + firsts.size());
    if (pairs_.size() + firsts.size() * seconds.size() > kMaxPairs) throw TooManyPairs();
    for (const uint16_t first : firsts)
        for (const uint16_t second : seconds) add(first, second);
}

void PairList::spend(size_t steps) {
    steps_ += steps;
    if (steps_ > kMaxPairSteps) throw TooManyPairs();
}

} // namespace snug::tool::font
