#pragma once

#include "sheet/animations.h"
#include "sheet/slots.h"

namespace snug::tool {

// Groups the slots of each animation that could fit a page. A frame that it shares with another animation
// gets a copy if the two together would crowd a page.
void keep_animations_together(Slots &slots, const std::vector<Animation> &animations, const Sprites &sprites,
                              const Cells &cells);

} // namespace snug::tool
