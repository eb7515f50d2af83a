#pragma once

#include "pipelines/sheet/trim.h"

namespace snug::tool {

// Gives each sprite a region. With `merges`, sprites with equal pixels share one. `of_sources` has the
// sprites of each source.
Sprites dedupe(std::vector<std::vector<Trimmed>> of_sources, bool merges, const Exporter &format,
               Notices &notices);

} // namespace snug::tool
