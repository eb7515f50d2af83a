#pragma once

#include "base/geometry.h"
#include "pack/problem/request.h"

#include <snugpack/mosaic.h>

namespace snug::detail::mosaic {

// A checked call and its result. Places are relative to the page's inner corner until the call ends.
struct Job {
    std::span<const Size> sizes;
    const snug_mosaic_options &options;
    Size room; // the page without its border
    std::span<snug_tile> tiles;
    size_t page_count = 0;

    // 0 if it has no copies.
    uint32_t subject_of(size_t photo) const { return options.subjects ? options.subjects[photo] : 0; }

    // False if the caller wants the search to end.
    bool report(double done) const {
        const snug_progress progress{done, 1, 0};
        return !options.progress || options.progress(&progress, options.progress_user);
    }
};

// The largest size of `shape`'s aspect within `room`, to the nearest pixel.
inline Size largest_within(Size shape, Size room) {
    const bool is_wider = int64_t{shape.w} * room.h > int64_t{shape.h} * room.w;
    shape = transposed(shape, is_wider);
    room = transposed(room, is_wider);
    const int64_t width = (int64_t{shape.w} * room.h + shape.h / 2) / shape.h;
    return transposed(Size{std::max(int32_t(width), 1), room.h}, is_wider);
}

inline Rect centred_rect(Size size, Rect in) {
    return {in.x + (in.w - size.w) / 2, in.y + (in.h - size.h) / 2, size.w, size.h};
}

// For SNUG_MOSAIC_FIT_CROP and SNUG_MOSAIC_FIT_SCALE.
Failure fill_pages(Job &job, Arena &arena);
// For SNUG_MOSAIC_FIT_NONE.
Failure keep_sizes(Job &job, Arena &arena);

} // namespace snug::detail::mosaic
