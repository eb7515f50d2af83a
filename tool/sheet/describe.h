// From what was built to what a format's writer and the user are told of it.
#pragma once

#include "sheet/paint.h"

namespace snug::tool {

Atlas describe_atlas(const PaintInput &built, double scale, std::vector<PaintedPage> pages,
                     const std::vector<std::string> &frame_names, const std::vector<Animation> &animations);

std::string summarise(const PaintInput &built);

} // namespace snug::tool
