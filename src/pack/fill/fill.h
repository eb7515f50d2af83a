// Two ways to fill free space gap by gap. The greedy way takes the cheapest move. The tight beam keeps many
// partial fills of a box that must take everything, and takes over for the last items, where choice runs out.
#pragma once

#include "base/stop.h"
#include "pack/fill/attempt.h"
#include "pack/fill/free_space.h"
#include "pack/fill/shape_index.h"

namespace snug::detail {

// A greedy fill stops once only so many items are left, or so much area is placed.
struct Handover {
    size_t items = 0;
    int64_t area = INT64_MAX;

    bool is_reached(const Attempt &attempt) const {
        return attempt.items_left <= items || attempt.placed_area >= area;
    }
};

// Always takes the cheapest move, until the handover or until nothing fits. The space that is still
// free goes to `next`, if there is one.
void fill_greedily(const ShapeIndex &index, const FreeSpace &space, Handover handover, FreeSpace *next,
                   Attempt &attempt, Arena &arena);

// A tight beam is worth its cost on up to so many items.
constexpr size_t kMaxTightItems = 512;

// What a tight beam weighs against one corner of the free space.
struct TightWeights {
    FillWeights weights;    // ranks the items
    double by_hardness = 0; // the reward for an item of mean hardness: the part that grows in proportion,
    double by_root = 0;     // and the part that grows with the square root
    double shares_per_corner = 1;     // of waste, where the items share the room to spare equally
    bool tells_skylines_apart = true; // or else keeps one state for each set of placed items
};

// Places all the items that are left, or none. The index must hold them all, and its rewards are changed.
void fill_tightly(ShapeIndex &index, const FreeSpace &space, size_t width, const TightWeights &tight_weights,
                  Attempt &attempt, Stop &stop, Arena &arena);

} // namespace snug::detail
