// From what was built to what an exporter and the user are told of it.
#pragma once

#include "pipelines/sheet/arrange.h"

namespace snug::tool {

// `atlas` must have its pages.
void add_frames(Atlas &atlas, const Sprites &sprites, const std::vector<std::string> &frame_names,
                const std::vector<Animation> &animations, const Arrangement &arrangement, const Cells &cells);

std::string summarise(const Sprites &sprites, const Arrangement &arrangement);
double waste_of(const Sprites &sprites, const Arrangement &arrangement);

} // namespace snug::tool
