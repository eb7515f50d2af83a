#include "mosaic/spaces.h"

#include <tuple>

namespace snug::detail::mosaic {

Spaces::Spaces(const Job &job, size_t most_photos, Arena &arena)
    : job_(job), free_(arena, *kernels_for(SNUG_SIMD_AUTO), most_photos) {}

// Each photo takes the gap along on its right and below, and the page grows by as much.
void Spaces::clear() {
    const int32_t gap = job_.options.gap;
    free_.reset({job_.room.w + gap, job_.room.h + gap}, {1 + gap, 1 + gap});
}

void Spaces::occupy(Rect place) {
    free_.occupy({place.x, place.y, place.w + job_.options.gap, place.h + job_.options.gap});
}

std::optional<Rect> Spaces::find(Size photo, int32_t tolerance) const {
    const Size least{photo.w - std::min(tolerance, photo.w / 10),
                     photo.h - std::min(tolerance, photo.h / 10)};
    std::optional<Rect> best;
    std::tuple<int64_t, int64_t, int32_t> best_cost;
    for (size_t i = 0; i < free_.size(); ++i) {
        const Rect space = free_[i];
        const Size room{space.w - job_.options.gap, space.h - job_.options.gap};
        if (!fits(least, room)) continue;
        const Size size = fits(photo, room) ? photo : largest_within(photo, room);
        const Size left{room.w - size.w, room.h - size.h};
        const std::tuple cost(area(photo) - area(size),
                              job_.options.cost == SNUG_MOSAIC_COST_AREA ? area(left)
                                                                         : std::min(left.w, left.h),
                              std::max(left.w, left.h));
        if (best && cost >= best_cost) continue;
        best = {space.x, space.y, size.w, size.h};
        best_cost = cost;
    }
    return best;
}

} // namespace snug::detail::mosaic
