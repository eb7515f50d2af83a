// Measures pairs with HarfBuzz as an engine with a bitmap font will draw them: one glyph per character, with
// no ligatures, composed accents or reordering.
#pragma once

#include "pipelines/font/characters.h"
#include "pipelines/font/handles.h"

#include <unordered_map>

namespace snug::tool::font {

bool reads_right_to_left(char32_t code);

// The font without its substitutions, in which private code points stand for glyphs. All threads may share
// it.
Owned<hb_font_t> make_positioning_font(hb_font_t *whole);

// For one thread.
class PairShaper {
  public:
    explicit PairShaper(hb_font_t *positioning_font);

    // How much wider the two are together than apart, in the font's units.
    int32_t kerning(Character left, Character right);

  private:
    int32_t width(std::span<const uint32_t> glyphs, hb_script_t script);
    int32_t width_alone(uint32_t glyph, hb_script_t script);

    hb_font_t *font_;
    Owned<hb_buffer_t> buffer_;
    std::unordered_map<uint64_t, int32_t> widths_alone_; // by script and glyph
};

} // namespace snug::tool::font
