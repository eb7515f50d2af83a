// One line of search: change the plan a little, try it, and keep the change unless it is much worse.
//
// An annealer always aims at a page smaller than the best one known, so any trial that places everything is
// an improvement. Until one does, the area that it leaves out is a far smoother guide than a height would be.
#pragma once

#include "pack/search/mutator.h"

namespace snug::detail {

struct Annealer {
    Annealer(Arena &arena, const Pool &pool) : genome(arena, pool) {}

    Genome genome;
    Random random;
    uint32_t rank = 0;
    int32_t target_gain =
        tuning.first_gain; // how far below the best page it aims, in 256ths of the way to the lower bound
    int64_t best_loss = INT64_MAX; // the least loss in its last epoch: annealers are compared by it
    int64_t spent = 0;             // in its last epoch
};

struct Epoch {
    int64_t work;
    int64_t cost_to_beat; // the incumbent's, as the round began
    bool opens;           // the first trial has no ceiling, and is run whatever the time
};

void run_epoch(Annealer &annealer, const Epoch &epoch, const Pool &pool, const Goal &goal,
               const SearchContext &context, Incumbent &incumbent, Arena &arena);

} // namespace snug::detail
