// A box's free space as its maximal empty rectangles, after Jylänki, "A Thousand Ways to Pack the Bin"
// (2010).
#pragma once

#include "pack/fill/kernels.h"

#include <optional>

namespace snug::detail {

class FreeRects {
  public:
    // Sized for a box that gets up to `placements` rectangles. Past its capacity the list forgets its
    // smaller rectangles, which costs room but never validity.
    FreeRects(Arena &arena, const Kernels &kernels, size_t placements);

    // Free rectangles that cannot hold `smallest` are dropped from then on.
    void reset(Size box, Size smallest);

    struct Spot {
        Rect rect;
        bool turned;
    };
    // On equal cost the item stays as given.
    std::optional<Spot> find(Size item, bool turnable, FitRule rule);
    void occupy(Rect rect);
    // In place of occupy, for a guillotine packing: the free rectangles then never overlap. A shelf that it
    // opens is at least so high.
    void cut_around(Rect rect, int32_t shelf_height = 0);

    size_t size() const { return rects_.count; }
    Rect operator[](size_t i) const {
        return {rects_.left[i], rects_.top[i], rects_.right[i] - rects_.left[i],
                rects_.bottom[i] - rects_.top[i]};
    }

    // The work done since the last call.
    int64_t take_work();

  private:
    void push(Edges edges);
    void remove(size_t i);
    void forget_small_ones();

    const Kernels &kernels_;
    size_t capacity_;
    RectColumns rects_;
    RectColumns nearby_; // scratch
    std::span<uint32_t> found_;
    Size smallest_{};
    int32_t box_width_ = 0;
    int shift_ = 0;
    int64_t work_ = 0;
};

} // namespace snug::detail
