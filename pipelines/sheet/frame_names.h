#pragma once

#include "pipelines/sheet/animations.h"

namespace snug::tool {

// What the format calls each sprite. A name that it cannot hold, or that two sprites would get, adds to
// `faults`.
std::vector<std::string> name_frames(const std::vector<Sprite> &sprites,
                                     const std::vector<Animation> &animations, const Exporter &format,
                                     std::vector<std::string> &faults, Notices &notices);

} // namespace snug::tool
