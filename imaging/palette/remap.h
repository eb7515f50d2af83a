#pragma once

#include "imaging/palette/palette.h"

namespace snug::tool {

// The number of each pixel's colour in the palette. The page's pixels become those colours. Each sprite is
// done by itself, so dithering never carries an error from one to another.
std::vector<uint8_t> remap_to_palette(WholePage &page, const Palette &palette, const ColourSpace &space);

} // namespace snug::tool
