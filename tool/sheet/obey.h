// A format declares what its consumer supports. What the job asks beyond that is dropped, with a notice.
#pragma once

#include "sheet/animations.h"

namespace snug::tool {

SheetJob obey_format(SheetJob job, Notices &notices);
void note_what_format_drops(const Format &format, const std::vector<Sprite> &sprites,
                            const std::vector<Animation> &animations, Notices &notices);

} // namespace snug::tool
