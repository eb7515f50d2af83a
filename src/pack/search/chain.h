// One line of search: change the recipe a little, try it, and keep the change unless it is much worse.
//
// A chain always aims at a page smaller than the best one known, so any trial that places everything is
// an improvement. Until one does, the area that it leaves out is a far smoother guide than a height would be.
#pragma once

#include "pack/search/breeder.h"

namespace snug::detail {

constexpr int32_t kFirstBoldness = 128;

struct Chain {
    Chain(Arena &arena, const Pool &pool) : genome(arena, pool) {}

    Genome genome;
    Random random;
    uint32_t rank = 0;
    int32_t boldness =
        kFirstBoldness; // how far below the best page it aims, in 256ths of the way to the lower bound
    int64_t promise = INT64_MAX; // the least loss in its last stint: chains are compared by it
    int64_t spent = 0;           // in its last stint
};

struct Stint {
    int64_t work;
    int64_t cost_to_beat; // the champion's, as the round began
    bool opens;           // the first trial has no ceiling, and is run whatever the time
};

void run_stint(Chain &chain, const Stint &stint, const Pool &pool, const Goal &goal, const Workshop &workshop,
               Champion &champion, Arena &arena);

} // namespace snug::detail
