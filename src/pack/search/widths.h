// Promising widths for a box. Large items lie side by side across a tight one, so its width is usually a sum
// of their sides.
#pragma once

#include "base/random.h"
#include "pack/problem/page_rules.h"

namespace snug::detail {

// Near that of a square; for items that are mostly equal, that of the best grid.
int32_t opening_width(const Pool &pool, const PageRules &rules);

int32_t random_width(const Pool &pool, PageRules::Range range, bool is_transposed, Random &random);

} // namespace snug::detail
