// The other line of search beside the annealers: single trials that end in the tight beam. A failed one says
// little about how near it came, so each draws its plan afresh, and only its aim is learnt.
//
// The beam gets all items, or the last 64 to 512 of a larger set. If the lower bound is a box with no room to
// spare, a third of the beam restarts aim straight at it.
#pragma once

#include "pack/search/annealer.h"

namespace snug::detail {

struct BeamRestart {
    Random random;
    uint32_t rank = 0;
    int32_t target_gain =
        64 << 8;       // how far below the best page it aims, in 65536ths of the way to the lower bound
    int64_t spent = 0; // in its last epoch
};

// What the search has found to work.
struct Lead {
    const Genome &genome; // of the most promising annealer
    Size page;            // the best so far
};

// Draws the weights of a tight beam.
TightWeights random_tight_weights(Random &random);
// A width for a tight beam over so many items, such that each octave of widths gets the same share of `work`.
uint32_t random_beam_width(int64_t work, size_t items, Random &random);

// For the smallest page only.
void run_epoch(BeamRestart &restart, const Epoch &epoch, const Lead &lead, const Pool &pool, const Goal &goal,
               const SearchContext &context, Incumbent &incumbent, Arena &arena);

} // namespace snug::detail
