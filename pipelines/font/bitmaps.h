// From what FreeType has drawn, or found in the font, to masks.
#pragma once

#include "pipelines/font/handles.h"
#include "pipelines/font/mask.h"

namespace snug::tool::font {

// Without the blank rows and columns that FreeType's bitmap often has at its sides, but with `rim` blank
// pixels.
PlacedMask inked_part(const FT_GlyphSlotRec &slot, int32_t rim);

// Likewise for a bitmap in colour, which is also resized by `scale`.
PlacedMask coloured_part(const FT_GlyphSlotRec &slot, double scale);

} // namespace snug::tool::font
