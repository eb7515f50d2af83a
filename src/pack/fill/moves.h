// Which item goes into the lowest gap.
//
// The candidates are those of the best-fit family (Burke, Kendall and Whitwell, 2004): the hardest item
// that fits, and those that match the gap's width, a wall or the ceiling. Instead of ranking them by the
// number of matches, all effects are priced in pixels of waste.
#pragma once

#include "pack/fill/fill_state.h"

namespace snug::detail {

// For a settled state.
Move cheapest_move(const FillState &state);

} // namespace snug::detail
