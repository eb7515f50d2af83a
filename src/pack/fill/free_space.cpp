#include "pack/fill/free_space.h"

namespace snug::detail {
namespace {

constexpr size_t kMaxHoles = 32768;

// The lowest floor at `x` from which free space reaches the ceiling, and how far right that stays so.
struct Level {
    int32_t floor, end;
};

Level level_at(int32_t x, const FreeRects &free, Size box) {
    Level level{box.h, box.w};
    for (size_t i = 0; i < free.size(); ++i) {
        const Rect rect = free[i];
        if (rect.y + rect.h != box.h || rect.x + rect.w <= x) continue;
        level.end = std::min(level.end, rect.x > x ? rect.x : rect.x + rect.w);
        if (rect.x <= x) level.floor = std::min(level.floor, rect.y);
    }
    return level;
}

} // namespace

FreeSpace::FreeSpace(Arena &arena, Size of_box, Size of_smallest, size_t placements)
    : box(of_box), smallest(of_smallest), holes(arena, std::min(4 * placements + 16, kMaxHoles)),
      most_segments(std::min(2 * placements + 1, size_t(of_box.w))) {
    skyline = List<Segment>(arena, most_segments);
}

void FreeSpace::set_from(FreeRects &free) {
    skyline.clear();
    for (int32_t x = 0; x < box.w;) {
        const Level level = level_at(x, free, box);
        if (skyline.empty() || skyline.back().floor != level.floor) skyline.push({x, level.floor});
        x = level.end;
    }
    for (size_t i = 0; i < skyline.size(); ++i) {
        const auto [x, floor] = skyline[i];
        const int32_t end = i + 1 < skyline.size() ? skyline[i + 1].x : box.w;
        if (floor < box.h) free.occupy({x, floor, end - x, box.h - floor});
    }
    // Cutting the largest hole first keeps holes large. Filling the smallest first gives them the most
    // choice.
    while (free.size() > 0 && !holes.full()) {
        Rect largest = free[0];
        for (size_t i = 1; i < free.size(); ++i)
            if (area(free[i]) > area(largest)) largest = free[i];
        add_hole(largest);
        free.occupy(largest);
    }
    std::reverse(holes.begin(), holes.end());
}

int64_t FreeSpace::free_area() const {
    int64_t total = 0;
    for (const Rect &hole : holes) total += area(hole);
    for (size_t i = 0; i < skyline.size(); ++i) {
        const int32_t end = i + 1 < skyline.size() ? skyline[i + 1].x : box.w;
        total += int64_t{end - skyline[i].x} * (box.h - skyline[i].floor);
    }
    return total;
}

} // namespace snug::detail
