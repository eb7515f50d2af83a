// Plans whose copies stay inside the texture.
#pragma once

#include "atlas/atlas.h"

namespace snug::detail {

// Towards the origin, and at most so many pixels.
snug_status plan_defragment(snug_atlas &atlas, int64_t max_pixels);

// Moves the items out of one place of this size, and at most so many pixels. Else SNUG_ERROR_NO_ROOM.
snug_status plan_window(snug_atlas &atlas, Size size, int64_t max_pixels);

} // namespace snug::detail
