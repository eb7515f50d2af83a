// Multi-channel distance fields, after Chlumsky, "Shape Decomposition for Multi-channel Distance Fields"
// (2015). The median of red, green and blue is the distance, and its corners stay sharp at any size. The
// stages: merge overlapping contours, cut them into splines, colour those, measure, correct errors, and fit
// to the outline.
#pragma once

#include "pipelines/font/mask.h"
#include "pipelines/font/shape.h"

namespace snug::tool::font {

// Levels and size are as for distance_field. Alpha is 255 or, `with_true_distance`, what that function gives.
// Nothing if the outline is too tangled.
std::optional<PlacedMask> multi_channel_field(FT_Outline &outline, double pixels_per_unit, int32_t range,
                                              bool with_true_distance);

} // namespace snug::tool::font
