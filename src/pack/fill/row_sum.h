// Items of nearly one height whose widths add up to a gap's exactly, found as a subset sum over bit sets.
// A row like that wastes nothing and leaves the skyline flat, which choosing item by item rarely achieves
// when widths differ little, as those of glyphs and icons do.
#pragma once

#include "pack/fill/fill_state.h"

#include <array>

namespace snug::detail {

class RowSum {
  public:
    struct Part {
        ShapeId shape;
        uint16_t copies;
    };

    // The width that should be left to `close`, at the end of a row of this shape.
    static int32_t closing_width(const Shape &leader);

    // Tallest first, and no taller than `leader`; empty if there is no such row. Valid until the next call.
    std::span<const Part> close(const FillState &state, ShapeId leader, int32_t width);

    int64_t take_work();

  private:
    static constexpr size_t kWords = 32;
    static constexpr size_t kMaxParts = 48;
    using Sums = std::array<uint64_t, kWords>;

    bool add_shape(const FillState &state, ShapeId shape, int32_t width);
    std::span<const Part> trace_back(const FillState &state, int32_t width);

    size_t count_ = 0;
    int64_t work_ = 0;
    std::array<Part, kMaxParts> parts_;
    std::array<Sums, kMaxParts + 1> sums_; // the widths that the first i parts can make
};

} // namespace snug::detail
