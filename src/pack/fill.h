// Two ways to fill a terrain gap by gap, lowest first.
#pragma once

#include "base/stop.h"
#include "pack/attempt.h"
#include "pack/shape_index.h"
#include "pack/terrain.h"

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
void fill_greedily(const ShapeIndex &index, const Terrain &terrain, Handover handover, Terrain *next,
                   Attempt &attempt, Arena &arena);

struct BeamSize {
    size_t width;
    size_t items; // how many it is meant for; if many more fit, it narrows to one
};

// Keeps the cheapest partial fills at each item, and ends with the one that placed the most area.
void fill_by_beam(const ShapeIndex &index, const Terrain &terrain, BeamSize size, Attempt &attempt,
                  Stop &stop, Arena &arena);

} // namespace snug::detail
