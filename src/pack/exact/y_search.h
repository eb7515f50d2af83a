// The second stage: given each rectangle's x, finds each y or shows that there is none.
#pragma once

#include "base/arena.h"
#include "pack/exact/piece.h"

#include <array>

namespace snug::detail::exact {

class YSearch {
  public:
    // Check the arena before using it.
    YSearch(size_t most_rects, Arena &arena);

    // No column may hold more than `height`. The rectangles must stay in place until the verdict.
    void start(std::span<Rect> rects, int32_t height);
    // Goes on while `work` is below `limit`. With kFits, the rectangles have their y.
    Verdict run(int64_t &work, int64_t limit);

  private:
    static constexpr int32_t kWall = INT32_MAX / 2;

    struct Column {
        int32_t top;   // kWall once nothing more is to come
        int32_t spare; // the height that may still be wasted
        Mask pieces;   // those to come
    };
    // A choice of what lies leftmost on the floor of a valley.
    struct Step {
        Mask unplaced, untried;
        size_t begin, end;
        bool may_stay_empty;
    };

    std::span<Column> columns_at(size_t depth) const { return columns_.subspan(depth * width_, width_); }
    void open_step(Mask unplaced);
    bool place(size_t piece, const Step &step, std::span<Column> columns);

    std::span<Column> columns_; // a skyline per step, with a wall at each end
    List<Step> steps_;
    std::span<Rect> rects_;
    size_t width_ = 0;
    std::array<uint8_t, kMaxPieces> begin_{}, end_{};
    std::array<Mask, kMaxPieces> earlier_twins_{};
};

} // namespace snug::detail::exact
