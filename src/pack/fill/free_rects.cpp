#include "pack/fill/free_rects.h"

#include <array>
#include <bit>
#include <utility>

namespace snug::detail {
namespace {

constexpr size_t kMaxRects = 8192; // beyond that, the smaller ones are forgotten
constexpr size_t kMaxNearby = 512; // pieces that one placement cuts off, and likewise its neighbours

RectColumns take_columns(size_t capacity, Arena &arena) {
    const size_t stride = capacity + kColumnSlack;
    int32_t *all = arena.take<int32_t>(4 * stride).data();
    return all ? RectColumns{all, all + stride, all + 2 * stride, all + 3 * stride, 0} : RectColumns{};
}

} // namespace

FreeRects::FreeRects(Arena &arena, const Kernels &kernels, size_t placements)
    : kernels_(kernels), capacity_(std::min(4 * placements + 16, kMaxRects)),
      rects_(take_columns(capacity_, arena)), nearby_(take_columns(2 * kMaxNearby + 4, arena)),
      found_(arena.take<uint32_t>(std::max(capacity_, kMaxNearby + 4))) {}

void FreeRects::reset(Size box, Size smallest) {
    smallest_ = smallest;
    box_width_ = box.w;
    shift_ = std::max(0, int(std::bit_width(uint32_t(std::max(box.w, box.h)))) - 15);
    rects_.count = 0;
    rects_.pad();
    push({0, 0, box.w, box.h});
}

int64_t FreeRects::take_work() { return std::exchange(work_, 0); }

void FreeRects::remove(size_t i) {
    rects_.set(i, rects_.get(--rects_.count));
    rects_.set(rects_.count, kNoRect);
}

// Drops about a quarter: the smallest of each four.
void FreeRects::forget_small_ones() {
    for (size_t end = rects_.count; end >= 4; end -= 4) {
        size_t smallest = end - 1;
        for (size_t i = end - 4; i < end - 1; ++i)
            if (area((*this)[i]) < area((*this)[smallest])) smallest = i;
        remove(smallest);
    }
}

void FreeRects::push(Edges edges) {
    if (rects_.count == capacity_) forget_small_ones();
    rects_.set(rects_.count + kColumnSlack, kNoRect);
    rects_.set(rects_.count++, edges);
}

std::optional<FreeRects::Spot> FreeRects::find(Size item, bool turnable, FitRule rule) {
    Fit fit = kernels_.best_fit(rects_, item, rule, shift_);
    bool turned = false;
    if (turnable) {
        const Fit other = kernels_.best_fit(rects_, transposed(item), rule, shift_);
        turned = other.cost < fit.cost;
        if (turned) fit = other;
    }
    work_ += int64_t(20 + rects_.count / 3) * (turnable ? 2 : 1);
    if (fit.cost == INT32_MAX) return std::nullopt;
    const Size size = transposed(item, turned);
    return Spot{{rects_.left[fit.index], rects_.top[fit.index], size.w, size.h}, turned};
}

// A piece that is cut off can only lie inside another, or inside a rectangle that touches the placed one. So
// nothing else is compared.
void FreeRects::occupy(Rect rect) {
    const Edges used{rect.x, rect.y, rect.x + rect.w, rect.y + rect.h};
    const size_t touching = kernels_.find_touching(rects_, used, found_.data());
    std::array<Edges, kMaxNearby + 1> neighbours;
    size_t neighbour_count = 0;
    RectColumns nearby = nearby_;
    for (size_t i = touching; i-- > 0;) {
        const Edges free = rects_.get(found_[i]);
        if (free.right == used.left || free.bottom == used.top || free.left == used.right ||
            free.top == used.bottom) {
            neighbours[neighbour_count] = free;
            neighbour_count += size_t(neighbour_count < kMaxNearby);
            continue;
        }
        remove(found_[i]);
        if (nearby.count >= kMaxNearby) continue;
        nearby.add_if(used.left - free.left >= smallest_.w, {free.left, free.top, used.left, free.bottom});
        nearby.add_if(used.top - free.top >= smallest_.h, {free.left, free.top, free.right, used.top});
        nearby.add_if(free.right - used.right >= smallest_.w,
                      {used.right, free.top, free.right, free.bottom});
        nearby.add_if(free.bottom - used.bottom >= smallest_.h,
                      {free.left, used.bottom, free.right, free.bottom});
    }
    const size_t pieces = nearby.count;
    for (size_t i = 0; i < neighbour_count; ++i) nearby.add_if(true, neighbours[i]);
    nearby.pad();
    for (const uint32_t piece : found_.first(kernels_.find_maximal(nearby, pieces, found_.data())))
        push(nearby.get(piece));
    work_ += int64_t(50 + 14 * touching + rects_.count / 4 + pieces * nearby.count / 8);
}

void FreeRects::cut_around(Rect rect, int32_t shelf_height) {
    const Edges used{rect.x, rect.y, rect.x + rect.w, rect.y + rect.h};
    RectColumns pieces = nearby_;
    const auto keep = [&](Edges piece) {
        pieces.add_if(fits(smallest_, {piece.right - piece.left, piece.bottom - piece.top}) &&
                          pieces.count < kMaxNearby,
                      piece);
    };
    for (size_t i = kernels_.find_touching(rects_, used, found_.data()); i-- > 0;) {
        const Edges free = rects_.get(found_[i]);
        const Edges hit{std::max(free.left, used.left), std::max(free.top, used.top),
                        std::min(free.right, used.right), std::min(free.bottom, used.bottom)};
        if (hit.left == hit.right || hit.top == hit.bottom) continue;
        remove(found_[i]);
        // The first cut spares the larger leftover. Across the whole box it makes a shelf.
        const bool is_shelf = free.right - free.left == box_width_;
        const int32_t band_bottom =
            is_shelf ? std::clamp(hit.top + shelf_height, hit.bottom, free.bottom) : hit.bottom;
        const Edges band = is_shelf || free.right - hit.right <= free.bottom - hit.bottom
                               ? Edges{free.left, hit.top, free.right, band_bottom}
                               : Edges{hit.left, free.top, hit.right, free.bottom};
        keep({hit.left, hit.bottom, hit.right, band_bottom});
        keep({free.left, band.top, hit.left, band.bottom});
        keep({hit.right, band.top, free.right, band.bottom});
        keep({band.left, free.top, band.right, hit.top});
        keep({band.left, band_bottom, band.right, free.bottom});
    }
    for (size_t i = 0; i < pieces.count; ++i) push(pieces.get(i));
    work_ += int64_t(60 + rects_.count / 4);
}

} // namespace snug::detail
