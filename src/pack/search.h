// The search on one page: a few chains run in rounds of growing length. After each round the weaker ones
// give way to copies of the stronger ones and to newcomers. Chains share nothing within a round, so the
// number of threads changes nothing.
#pragma once

#include "pack/chain.h"

namespace snug::detail {

struct Budget {
    int64_t work;
    uint64_t seed;
};

// Improves `champion`. With no cost to beat yet, it runs at least one trial whatever the budget and the time.
void search(const Pool &pool, const Goal &goal, Budget budget, const Workshop &workshop, Champion &champion,
            Arena &arena);

} // namespace snug::detail
