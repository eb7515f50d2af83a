// Error correction. Between two texels whose channels come from unrelated splines, the median can cross the
// outline's level where there is no outline. This draws each doubtful cell enlarged, as a shader would,
// compares it with the true shape, and keeps those changes to its texels that leave fewer samples wrong.
#pragma once

#include "pipelines/font/msdf/texels.h"
#include "pipelines/font/shape.h"

namespace snug::tool::font {

// For each cell, which of its 8 x 8 samples are inside: a byte for each row.
using CellSamples = std::vector<uint64_t>;

// `origin` is the centre of the first texel.
CellSamples sample_cells(const Shape &shape, Point origin, Size size);

void correct_errors(const CellSamples &inside, Texels &texels);

} // namespace snug::tool::font
