#include "font/pair_list.h"

namespace snug::tool::font {

PairList::PairList(const GlyphList &glyphs) : place_of_(size_t{UINT16_MAX} + 1, kAbsent) {
    for (const uint16_t glyph : glyphs) place_of_[glyph] = 0;
    for (size_t glyph = 0; glyph < place_of_.size(); ++glyph) {
        if (place_of_[glyph] == kAbsent) continue;
        place_of_[glyph] = uint32_t(glyphs_.size());
        glyphs_.push_back(uint16_t(glyph));
    }
    rows_.resize(glyphs_.size());
}

void PairList::add(uint16_t first, uint16_t second) {
    spend(1);
    if (!has_glyph(first) || !has_glyph(second)) return;
    std::vector<bool> &row = rows_[place_of_[first]];
    if (row.empty()) row.resize(glyphs_.size());
    if (row[place_of_[second]]) return;
    row[place_of_[second]] = true;
    if (++count_ > kMostPairs) throw TooManyPairs();
}

void PairList::add(const GlyphList &firsts, const GlyphList &seconds) {
    spend(1 + firsts.size());
    if (firsts.size() * seconds.size() > kMostPairs) throw TooManyPairs();
    for (const uint16_t first : firsts)
        for (const uint16_t second : seconds) add(first, second);
}

void PairList::spend(size_t steps) {
    constexpr size_t kMostSteps = size_t{1} << 30;
    steps_ += steps;
    if (steps_ > kMostSteps) throw TooManyPairs();
}

std::vector<GlyphPair> PairList::pairs() const {
    std::vector<GlyphPair> pairs;
    pairs.reserve(count_);
    for (size_t first = 0; first < rows_.size(); ++first)
        for (size_t second = 0; second < rows_[first].size(); ++second)
            if (rows_[first][second]) pairs.push_back({glyphs_[first], glyphs_[second]});
    return pairs;
}

} // namespace snug::tool::font
