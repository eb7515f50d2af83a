#pragma once

#include "pipelines/sheet/sprites.h"
#include "pipelines/sheet/state.h"

namespace snug::tool {

// The stored places of today's sprites, from one layout or from both sides of a merge. Where the sides
// differ, the one that saw today's pixels counts. Two branches may have given one hole to two sprites, and
// then one loses it.
StoredLayout kept_places(std::span<const StoredLayout *const> sides, const Sprites &sprites, int32_t gap);

} // namespace snug::tool
