#pragma once

#include "pipelines/sheet/animations.h"
#include "pipelines/sheet/slots.h"

namespace snug::tool {

// Sprites that should share a page. No sprite is in two.
using SpriteGroup = std::vector<size_t>;

// The frames of each animation. Animations that share a sprite make one group.
std::vector<SpriteGroup> animation_groups(const std::vector<Animation> &animations,
                                          const std::vector<Sprite> &sprites);

bool fits_one_page(const SpriteGroup &group, const Sprites &sprites, const Cells &cells);

// Groups the slots of each that could fit a page. A picture that it shares with another group gets a copy if
// the two together would crowd a page.
void keep_together(Slots &slots, const std::vector<SpriteGroup> &groups, const Sprites &sprites,
                   const Cells &cells);

} // namespace snug::tool
