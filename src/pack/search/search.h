// The search on one page: a few chains run in rounds of growing length. After each round the weaker ones
// give way to copies of the stronger ones and to newcomers. Chains share nothing within a round, so the
// number of threads changes nothing. With a large budget, rounds of probes come in between.
#pragma once

#include "pack/search/chain.h"

namespace snug::detail {

struct Budget {
    static constexpr int64_t kEndless = int64_t{1}
                                        << 60; // until the search is stopped, which needs a time limit

    int64_t work;
    uint64_t seed;
    bool probes = false; // share it with the chains

    bool is_endless() const { return work == kEndless; }
};

// So many tasks keep every thread busy to the end of a round.
size_t tasks_for(size_t usual, const Budget &budget, const Workshop &workshop);

// Improves `champion`. With no cost to beat yet, it runs at least one trial whatever the budget and the time.
void search(const Pool &pool, const Goal &goal, Budget budget, const Workshop &workshop, Champion &champion,
            Arena &arena);

} // namespace snug::detail
