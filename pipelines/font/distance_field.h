#pragma once

#include "pipelines/font/mask.h"
#include "pipelines/font/shape.h"

namespace snug::tool::font {

// The least box whose outermost pixels have their centres `reach` or more from all edges.
PlacedMask blank_around(const std::vector<Edge> &edges, double reach);

// Each pixel's exact distance from the outline: 0 at `range` / 2 pixels outside, 255 as far inside. The
// outermost pixels are 0. Nothing if the outline is too tangled.
std::optional<PlacedMask> distance_field(FT_Outline &outline, int32_t range);

} // namespace snug::tool::font
