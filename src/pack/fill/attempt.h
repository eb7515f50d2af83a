#pragma once

#include "pack/problem/model.h"

namespace snug::detail {

// A layout that is being built in one box, and what building it has cost.
struct Attempt {
    Attempt(Arena &arena, const Pool &pool)
        : runs(arena, pool.item_count), left(arena.take<uint16_t>(pool.kinds.size())) {}

    void start(const Pool &pool) {
        runs.clear();
        placed_area = abandoned_at = 0;
        items_left = pool.item_count;
        for (size_t i = 0; i < left.size(); ++i) left[i] = pool.kinds[i].count;
    }

    void add(const Run &run, Size size) {
        assert(run.count > 0 && run.count <= left[run.kind]);
        runs.push(run);
        left[run.kind] -= run.count;
        items_left -= run.count;
        placed_area += area(size) * run.count;
    }

    void keep_first(size_t count, const Pool &pool) {
        for (const Run &run : runs.span().subspan(count)) {
            left[run.kind] += run.count;
            items_left += run.count;
            placed_area -= area(pool.kinds[run.kind].size) * run.count;
        }
        runs.truncate(count);
        abandoned_at = 0;
    }

    void abandon(int64_t loss) { abandoned_at = loss; }

    List<Run> runs;
    std::span<uint16_t> left; // per kind
    size_t items_left = 0;
    int64_t placed_area = 0;
    int64_t tolerance = INT64_MAX; // a fill may be abandoned once it is sure to leave out more area than this
    int64_t abandoned_at = 0;      // the loss that it was then sure of; 0 if it ran to its end
    // In units of about a nanosecond on a desktop CPU. It is counted, never timed, so results repeat.
    int64_t work = 0;
};

} // namespace snug::detail
