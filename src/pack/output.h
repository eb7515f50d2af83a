// Turns a solution into the caller's snug_layout.
#pragma once

#include "pack/solution.h"

namespace snug::detail {

// Sets the placements, the pages, the count left out and the waste.
Failure write_layout(const Request &request, const Inventory &inventory, const Solution &solution,
                     snug_layout &out, Arena &arena);

double waste_of(const Request &request, const Solution &solution);

} // namespace snug::detail
