#pragma once

#include "imaging/encoders.h"

namespace snug::tool {

// Each texel is the mean of four, so nothing crosses a line between two texels of the result. Odd sides are
// rounded down, as GPUs do. Straight colours are weighted by their alpha.
Image next_mip_level(const Image &level, Channels channels);

} // namespace snug::tool
