// Edge colouring. Each spline shows in two of the three channels. Where two splines differ in colour, the
// median keeps both straight, however near they come. So the splines of a corner must differ, and those on
// the two sides of a thin stroke or gap should.
#pragma once

#include "pipelines/font/msdf/nearby.h"

namespace snug::tool::font {

// For each spline, the channel that it is not in.
std::vector<uint8_t> colour_splines(const std::vector<Spline> &splines, const std::vector<Nearby> &nearby);

} // namespace snug::tool::font
