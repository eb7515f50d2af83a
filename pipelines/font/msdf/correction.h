// Error correction. Between two texels whose channels come from unrelated splines, the median can cross the
// outline's level where there is no outline. This draws each doubtful cell enlarged, as a shader would,
// compares it with the true shape, and keeps those changes to its texels that leave fewer samples wrong.
#pragma once

#include "pipelines/font/msdf/texels.h"
#include "pipelines/font/shape.h"

namespace snug::tool::font {

// Of a cell's 8 x 8 samples, with a byte for each row.
struct CellTruth {
    uint64_t inside = 0;
    uint64_t deep = 0; // those whose eight neighbours are on their own side
};
using CellSamples = std::vector<CellTruth>;

// `origin` is the centre of the first texel.
CellSamples sample_cells(const Shape &shape, Point origin, Size size);

void correct_errors(const CellSamples &truth, Texels &texels);

} // namespace snug::tool::font
