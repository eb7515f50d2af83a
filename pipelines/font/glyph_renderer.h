// From one glyph of a font to its picture.
#pragma once

#include "pipelines/font/characters.h"
#include "pipelines/font/glyph_style.h"
#include "pipelines/font/typeface.h"

#include <atomic>

namespace snug::tool::font {

// The limit on all glyphs of an atlas together. Any thread may use it.
class PixelBudget {
  public:
    // So that a hopeless job ends before it has begun.
    void refuse_vast_set(size_t glyph_count, int32_t px, const Typeface &typeface) const;
    void spend(int64_t pixels, const Typeface &typeface);

  private:
    std::atomic<int64_t> spent_ = 0;
};

struct RenderedGlyph {
    PlacedMask placed;
    double advance = 0; // in ems
};

// For one thread at a time.
class GlyphRenderer {
  public:
    GlyphRenderer(const Typeface &typeface, const GlyphStyle &style, PixelBudget &budget);

    RenderedGlyph render(Character character);

  private:
    std::optional<RenderedGlyph> render_bitmap();
    RenderedGlyph render_outline();
    PlacedMask draw_field(FT_Outline &outline) const;
    PlacedMask draw_coverage(FT_GlyphSlotRec &slot) const;
    void add_effects(RenderedGlyph &glyph) const;

    FT_GlyphSlotRec &load_outline(uint32_t glyph, FT_Int32 more_flags);
    double pixels_per_unit() const;
    void claim_pixels(FT_BBox box, double scale, int64_t channels);
    [[noreturn]] void refuse(std::string_view cause) const;

    const Typeface &typeface_;
    const GlyphStyle &style_;
    PixelBudget &budget_;
    Rasteriser outlines_, bitmaps_; // each may be empty
    Character character_{};         // the one at hand
};

} // namespace snug::tool::font
