#pragma once

#include "imaging/palette/colour_space.h"

namespace snug::tool {

struct CountedColour {
    ColourPoint point;
    int64_t count;
};

struct Histogram {
    // In the order of their first pixels. If there are very many, those that differ only in their low bits
    // are merged; but never a clear or an opaque colour with another kind.
    std::vector<CountedColour> colours;
    std::vector<Pixel> exact; // of each, unless some are merged
};

Histogram count_colours(const Image &image, const ColourSpace &space);

} // namespace snug::tool
