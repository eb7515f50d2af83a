// First fit by falling area. Where a page holds only a few items, filling each to the brim uses up the small
// ones that later pages need, and this does not.
#pragma once

#include "pack/fill/free_rects.h"
#include "pack/pages/remaining_items.h"

namespace snug::detail {

// Moves items that are in no group from `remaining` to `runs`, until none fits.
void fill_first_fit(FreeRects &free, const Pool &pool, RemainingItems &remaining, List<Run> &runs);

} // namespace snug::detail
