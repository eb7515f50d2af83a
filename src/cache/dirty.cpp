#include "cache/dirty.h"

#include <tuple>

namespace snug::detail {

bool DirtyRects::reserve_one() {
    constexpr size_t kFirstCount = 256;
    const size_t size = std::max(2 * count_, kFirstCount);
    return count_ < uploads_.size() || (merged_.grow_to(size, 0) && uploads_.grow_to(size));
}

// Halves them along the longer side of their bounds, and keeps the halves' covers if those cost less than the
// bounds. Returns the cost.
int64_t DirtyRects::cover(std::span<Place> uploads, int64_t call_cost) { // NOLINT(misc-no-recursion)
    Box whole = uploads[0].box;
    for (const Place &upload : uploads) whole = bounds(whole, upload.box);
    const Size size = whole.size();
    if (uploads.size() > 1) {
        const auto order = [&](const Place &upload) {
            const auto [left, top, right, bottom] = upload.box;
            return size.w > size.h ? std::tuple(left, top, right, bottom)
                                   : std::tuple(top, left, right, bottom);
        };
        const size_t half = uploads.size() / 2, before = merged_count_;
        std::ranges::nth_element(uploads, uploads.begin() + ptrdiff_t(half), {}, order);
        int64_t cost = cover(uploads.first(half), call_cost);
        cost += cover(uploads.subspan(half), call_cost);
        if (cost < area(size) + call_cost) return cost;
        merged_count_ = before;
    }
    merged_[merged_count_++] = {{whole.left, whole.top, size.w, size.h}, uploads[0].layer};
    return area(size) + call_cost;
}

std::span<const snug_dirty_rect> DirtyRects::merge(int64_t call_cost) {
    constexpr int64_t kWholeTexture = int64_t{SNUG_MAX_TEXTURE_SIDE} * SNUG_MAX_TEXTURE_SIDE;
    std::span<Place> rest = uploads_.span().first(count_);
    std::ranges::sort(rest, {}, &Place::layer);
    for (merged_count_ = 0; !rest.empty();) {
        const auto count =
            size_t(std::ranges::upper_bound(rest, rest[0].layer, {}, &Place::layer) - rest.begin());
        cover(rest.first(count), std::clamp<int64_t>(call_cost, 0, kWholeTexture));
        rest = rest.subspan(count);
    }
    return merged_.span().first(merged_count_);
}

} // namespace snug::detail
