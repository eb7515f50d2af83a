// The search on one page: a few annealers run in rounds of growing length. After each round the weaker ones
// give way to copies of the stronger ones and to newcomers. Annealers share nothing within a round, so the
// number of threads changes nothing. With a large budget, rounds of beam restarts come in between.
#pragma once

#include "pack/search/annealer.h"

namespace snug::detail {

struct Budget {
    static constexpr int64_t kEndless = int64_t{1}
                                        << 60; // until the search is stopped, which needs a time limit

    int64_t work;
    uint64_t seed;
    bool restarts = false; // share it with the annealers

    bool is_endless() const { return work == kEndless; }
};

// So many tasks keep every thread busy to the end of a round.
size_t tasks_for(size_t usual, const Budget &budget, const SearchContext &context);

struct PageLayout {
    std::span<Run> runs; // in the arena
    Size page;           // if the aim is the smallest
};

// With no area to beat, it runs at least one trial whatever the budget and the time.
std::optional<PageLayout> search(const Pool &pool, const Goal &goal, Budget budget,
                                 const SearchContext &context, Arena &arena);

} // namespace snug::detail
