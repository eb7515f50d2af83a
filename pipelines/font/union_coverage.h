// FreeType adds up the areas of a glyph's contours. Where two overlap within a pixel at the glyph's edge, as
// they do in variable fonts and accented letters, that pixel comes out too dark.
#pragma once

#include "pipelines/font/shape.h"

namespace snug::tool::font {

// `slot` holds FreeType's antialiased picture of `edges`. It gets the coverage of the contours' union.
void redraw_if_contours_overlap(std::vector<Edge> edges, FT_GlyphSlotRec &slot);

} // namespace snug::tool::font
