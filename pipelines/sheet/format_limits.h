// An exporter declares what its engine supports. What is asked beyond that is dropped, with a notice.
#pragma once

#include "pipelines/sheet/animations.h"

namespace snug::tool {

SheetSettings within_format_limits(SheetSettings settings, Notices &notices);
void note_what_format_drops(const Exporter &format, const std::vector<Sprite> &sprites,
                            const std::vector<Animation> &animations, Notices &notices);

} // namespace snug::tool
