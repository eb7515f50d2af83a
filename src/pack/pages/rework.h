// Ways to improve a batch of pages. Each runs on one thread.
#pragma once

#include "pack/pages/batch.h"
#include "pack/search/search.h"

namespace snug::detail {

enum class Rework : uint8_t {
    // The emptiest page is given up and its items must go on the others; or the waiting items must.
    kRuinForFewer,  // by ruin and recreate
    kRefitForFewer, // by one tight beam over all the pages
    // One page is cut down, and none may grow.
    kRuinForSmaller,
    kRefitForSmaller,
    kShrink, // the search for the smallest page, on a batch of one
};

// The batch needs no fewer than `least_pages`.
void rework(Batch &batch, Rework way, size_t least_pages, Budget budget, const SearchContext &context,
            Arena &arena);

} // namespace snug::detail
