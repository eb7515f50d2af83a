#include "pack/problem/model.h"

#include "base/integer.h"
#include "base/sort.h"

#include <algorithm>

namespace snug::detail {
namespace {

void grow_to(Size &size, Size other) { size = {std::max(size.w, other.w), std::max(size.h, other.h)}; }

} // namespace

void Extent::add(const Run &run, const Kind &kind) {
    const Rect rect = bounds(run, kind);
    grow_to(used, {rect.x + rect.w, rect.y + rect.h});
    grow_to(forced, transposed(kind.size, run.turned));
}

void Extent::add_obstacle(Rect rect) {
    grow_to(used, {rect.x + rect.w, rect.y + rect.h});
    grow_to(forced, {rect.x + rect.w, rect.y + rect.h});
}

Pool::Pool(std::span<const Kind> all_kinds, std::span<const Rect> all_obstacles)
    : kinds(all_kinds), obstacles(all_obstacles), shortest{INT32_MAX, INT32_MAX} {
    for (const Kind &kind : kinds) {
        item_count += kind.count;
        item_area += area(kind.size) * kind.count;
        any_turnable |= kind.turnable;
        const auto [short_side, long_side] = std::minmax(kind.size.w, kind.size.h);
        const Size least = kind.turnable ? Size{short_side, short_side} : kind.size;
        grow_to(least_box, least);
        grow_to(longest, kind.turnable ? Size{long_side, long_side} : kind.size);
        shortest = {std::min(shortest.w, least.w), std::min(shortest.h, least.h)};
    }
    for (const Rect &rect : obstacles) {
        obstacle_area += area(rect);
        grow_to(least_box, {rect.x + rect.w, rect.y + rect.h});
        grow_to(longest, {rect.x + rect.w, rect.y + rect.h});
    }
    int64_t half = item_area / 2;
    for (const Kind &kind : kinds) {
        half -= area(kind.size) * kind.count;
        if (half > 0) continue;
        typical_side = int32_t(floor_sqrt(area(kind.size)));
        break;
    }
}

Pool Pool::transposed(bool transpose) const {
    Pool pool = *this;
    for (Size *size : {&pool.least_box, &pool.longest, &pool.shortest})
        *size = detail::transposed(*size, transpose);
    return pool;
}

Extent Pool::extent_of(std::span<const Run> runs, std::span<const Rect> beside) const {
    Extent extent;
    for (const Rect &rect : beside) extent.add_obstacle(rect);
    for (const Run &run : runs) extent.add(run, kinds[run.kind]);
    return extent;
}

int64_t Pool::area_of(std::span<const Run> runs) const {
    int64_t total = 0;
    for (const Run &run : runs) total += area(kinds[run.kind].size) * run.count;
    return total;
}

SNUG_COLD std::span<Kind> merge_equal(std::span<Kind> kinds) {
    heap_sort(kinds, [](const Kind &kind) { return kind.source; });
    List<Kind> merged(kinds);
    for (const Kind &kind : kinds) {
        if (!merged.empty() && merged.back().source == kind.source)
            merged.back().count += kind.count;
        else
            merged.push(kind);
    }
    return merged.span();
}

} // namespace snug::detail
