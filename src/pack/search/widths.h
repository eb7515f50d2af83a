// Promising widths for a box. Large items lie side by side across a tight one, so its width is usually a sum
// of their sides.
#pragma once

#include "base/random.h"
#include "pack/problem/page_rules.h"

namespace snug::detail {

int32_t random_width(const Pool &pool, PageRules::Range range, bool is_transposed, Random &random);

} // namespace snug::detail
