// The pairs of glyphs that are worth shaping, as read from a font's tables.
#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <string_view>
#include <vector>

namespace snug::tool::font {

constexpr size_t kMaxPairs = size_t{1} << 25;
constexpr size_t kMaxPairSteps = size_t{1} << 30;

// Thrown past kMaxPairs, and for tables that take over kMaxPairSteps to walk.
struct TooManyPairs : std::exception {};

using GlyphList = std::vector<uint16_t>;

struct GlyphPair {
    uint16_t first, second;
};

// A place in a table of big-endian words. Past the end they are all 0, so damage reads as empty lists.
class Table {
  public:
    explicit Table(std::string_view bytes = {}) : bytes_(bytes) {}

    size_t size() const { return bytes_.size(); }
    uint16_t word(size_t index) const {
        if (index >= bytes_.size() / 2) return 0;
        return uint16_t(uint8_t(bytes_[2 * index]) << 8 | uint8_t(bytes_[2 * index + 1]));
    }
    // The length of the list that follows this word, or what the table has room for if that is less.
    size_t count(size_t index) const {
        return std::min<size_t>(word(index), skip_words(index + 1).size() / 2);
    }
    uint32_t long_word(size_t index) const { return uint32_t{word(index)} << 16 | word(index + 1); }

    Table skip_bytes(size_t count) const { return Table(bytes_.substr(std::min(count, bytes_.size()))); }
    Table skip_words(size_t count) const { return skip_bytes(2 * count); }
    // Where the offset in this word leads.
    Table child(size_t index) const { return word(index) == 0 ? Table() : skip_bytes(word(index)); }

  private:
    std::string_view bytes_;
};

// Keeps only pairs of the atlas's glyphs. One that several tables name is there several times.
class PairList {
  public:
    explicit PairList(const GlyphList &glyphs);

    // Each once.
    const GlyphList &glyphs() const { return glyphs_; }
    bool has_glyph(uint16_t glyph) const { return has_glyph_[glyph]; }

    void add(uint16_t first, uint16_t second);
    void add(const GlyphList &firsts, const GlyphList &seconds);
    // Readers report their loops. Offsets may share data, so a small table can describe endless work.
    void spend(size_t steps);

    std::vector<GlyphPair> take() { return std::move(pairs_); }

  private:
    GlyphList glyphs_;
    std::vector<bool> has_glyph_;
    std::vector<GlyphPair> pairs_;
    size_t steps_ = 0;
};

} // namespace snug::tool::font
