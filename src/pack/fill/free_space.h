// The free space that a gap filler works through: closed holes first, then what lies beyond a skyline.
//
// Fillers go from y = 0 towards larger y. As in the literature they call that direction "up": a segment has
// a floor, and the end of the box is the ceiling.
#pragma once

#include "pack/fill/free_rects.h"

namespace snug::detail {

// It ends where the next one begins.
struct Segment {
    int32_t x, floor;
};

struct FreeSpace {
    // With room for what `placements` further items can do to it.
    FreeSpace(Arena &arena, Size of_box, Size of_smallest, size_t placements);

    // Uses up `free`.
    void set_from(FreeRects &free);

    void add_hole(Rect hole) {
        if (fits(smallest, {hole.w, hole.h}) && !holes.full()) holes.push(hole);
    }
    int64_t free_area() const;

    Size box;
    Size smallest;
    List<Rect> holes;
    List<Segment> skyline;
    size_t most_segments; // in the skyline or in any hole
};

} // namespace snug::detail
