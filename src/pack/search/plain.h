// The three textbook placers, for callers who want one predictable pass.
#pragma once

#include "pack/search/goal.h"

namespace snug::detail {

// Places the pool's kinds in their order, and offers the result to `incumbent`.
void plain_pass(const Pool &pool, const Goal &goal, const SearchContext &context, Incumbent &incumbent,
                Arena &arena);

} // namespace snug::detail
