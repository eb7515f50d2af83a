// One round of the search over the pages of a layout: batches are dealt, reworked on all threads, and put
// back.
#pragma once

#include "pack/pages/rework.h"

namespace snug::detail {

struct Round {
    Rework way;
    Budget budget;      // for each batch
    size_t batch_count; // more if the pages are many
    int64_t most_work;  // for all of them together
    size_t least_pages;
};

// Never makes `solution` worse. Returns the work that it dealt out.
int64_t run_round(const Round &round, const Request &request, const Pool &pool, const SearchContext &context,
                  Solution &solution, Arena &arena);

} // namespace snug::detail
