// First fit by falling area. Where a page holds only a few items, filling each to the brim uses up the small
// ones that later pages need, and this does not.
#pragma once

#include "pack/fill/free_rects.h"
#include "pack/pages/remaining_items.h"

namespace snug::detail {

// Moves items that are in no group from `remaining` to `runs`, until none fits. After each 2^stride_bits
// kinds in a row that do not, it looks at half as many, which keeps the time linear over thousands of pages.
void fill_first_fit(FreeRects &free, const Pool &pool, RemainingItems &remaining, uint32_t stride_bits,
                    List<Run> &runs);

} // namespace snug::detail
