// An outline and a shadow that are drawn into a glyph's picture.
#pragma once

#include "imaging/image.h"
#include "pipelines/font/mask.h"

#include <array>

namespace snug::tool::font {

// How far something reaches past a glyph, in pixels.
struct Margins {
    int32_t left, top, right, bottom;
};

// Lengths are in pixels.
struct Effects {
    double outline = 0;
    Pixel outline_colour{0, 0, 0, 255};
    std::array<int32_t, 2> shadow{}; // to the right, and down
    int32_t shadow_blur = 0;
    Pixel shadow_colour{0, 0, 0, 255};
    int32_t shadow_opacity = 60; // in percent

    bool has_shadow() const { return shadow[0] != 0 || shadow[1] != 0 || shadow_blur > 0; }
    bool has_any() const { return outline > 0 || has_shadow(); }
    int32_t whole_outline() const;
    Margins margins() const;
    // Clear, in the colour of the outermost layer, so that filtering gives no fringe.
    Pixel blank() const;
};

// In colour, and larger by the margins. With `is_mono`, each pixel of the outline is on or off.
PlacedMask with_effects(const PlacedMask &glyph, const Effects &effects, bool is_mono);

} // namespace snug::tool::font
