// The values that the offline packer's stages pass to each other.
//
// Inside the packer every item is larger by the gap, and a page's inside is its "box": the page less its
// border, plus one gap. Placers therefore know nothing of either.
#pragma once

#include "base/arena.h"
#include "base/build.h"
#include "base/geometry.h"
#include "pack/tuning.h"

#include <cassert>
#include <cstdint>
#include <span>

namespace snug::detail {

// Interchangeable items. Glyphs and tiles repeat, so the work goes by kinds.
struct Kind {
    Size size;
    uint32_t source; // where the owner of the pool finds these items
    uint32_t group;  // 0: none
    uint16_t count;
    bool turnable;
};

constexpr uint16_t kMaxKindCount = UINT16_MAX;

constexpr bool fits(const Kind &kind, Size room) {
    return fits(kind.size, room) || (kind.turnable && fits(transposed(kind.size), room));
}

// Items of one kind, each touching the last.
struct Run {
    uint32_t kind;
    int32_t x, y;
    uint16_t count;
    bool turned;
    bool vertical;
};

constexpr Rect bounds(const Run &run, const Kind &kind) {
    const Size size = transposed(kind.size, run.turned);
    return {run.x, run.y, run.vertical ? size.w : size.w * run.count,
            run.vertical ? size.h * run.count : size.h};
}

// How far a layout reaches, and how much of that one item or an obstacle forces.
struct Extent {
    Size used{};
    Size forced{};

    void add(const Run &run, const Kind &kind);
    void add_obstacle(Rect rect);
};

// What is to be packed: kinds, around obstacles that are already in place.
struct Pool {
    Pool() = default;
    Pool(std::span<const Kind> all_kinds, std::span<const Rect> all_obstacles);

    // How many items of the typical size would cover the same area. It is low where a few large ones
    // dominate.
    int64_t grain() const { return item_area / typical_side / typical_side; }
    // Only the statistics are transposed; the kinds and obstacles stay as they are.
    Pool transposed(bool transpose) const;
    Extent extent_of(std::span<const Run> runs) const { return extent_of(runs, obstacles); }
    Extent extent_of(std::span<const Run> runs, std::span<const Rect> beside) const;
    int64_t area_of(std::span<const Run> runs) const;
    // For a pool of listed kinds: names the runs' kinds as the whole pool does.
    std::span<const Run> by_source(std::span<Run> runs) const {
        for (Run &run : runs) run.kind = kinds[run.kind].source;
        return runs;
    }
    // So many of a kind, for a smaller pool. Its source is its number in this one.
    Kind listed(uint32_t kind, uint16_t count) const {
        return {kinds[kind].size, kind, kinds[kind].group, count, kinds[kind].turnable};
    }

    std::span<const Kind> kinds; // by falling area, except for a plain pass
    std::span<const Rect> obstacles;
    size_t item_count = 0;
    int64_t item_area = 0;
    int64_t obstacle_area = 0;
    Size least_box{};         // no smaller side holds every item
    Size longest{};           // the most that one item or obstacle can reach along each axis
    Size shortest{};          // the least that one item can reach along each axis
    int32_t typical_side = 1; // of the item that covers a random point
    bool any_turnable = false;
};

// Sorts listed kinds by their source, and makes one of those that share it.
std::span<Kind> merge_equal(std::span<Kind> kinds);

} // namespace snug::detail
