// Chooses a palette: it splits the cluster with the largest squared error until there are enough, and then
// runs k-means (Celebi, "Improving the performance of k-means for color quantization", 2011).
#pragma once

#include "imaging/palette/histogram.h"

namespace snug::tool {

struct Palette {
    // Those that are not opaque come first. If the image has clear or opaque pixels, so has this.
    std::vector<Pixel> colours;
    int32_t mean_error = 0; // squared, over the visible pixels; 0 if it has all the image's colours
};

// `size` is from 2 to 256.
Palette choose_palette(Histogram histogram, size_t size, const ColourSpace &space);

} // namespace snug::tool
