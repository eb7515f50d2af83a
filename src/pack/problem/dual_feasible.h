// Lower bounds that see more than area. They take some milliseconds.
//
// A box is only as useful as the longest rows that its items can form. And lengths may be rounded in any way
// under which every row that fitted still fits: the rounded items' area is then a bound too (dual feasible
// functions; Carlier, Clautiaux and Moukrim, 2007). Obstacles are left out of account.
#pragma once

#include "pack/problem/model.h"
#include "pack/problem/sums.h"

#include <array>
#include <optional>

namespace snug::detail {

class DualFeasibleBound {
  public:
    // The work is shared among about so many questions. Check the arena before using it.
    DualFeasibleBound(const Pool &pool, int64_t questions, Arena &arena);

    // No fewer boxes of this size hold the pool. INT64_MAX if no number does.
    int64_t least_boxes(Size box);

  private:
    // The pool as seen along one axis.
    struct Lengths {
        // The part of the room that a row can fill.
        int32_t useful(int32_t room) const;

        std::optional<Sums> rows;
        List<int32_t> units;
        // One line for each rounding: the room, then each kind as it is stored, then each kind turned.
        std::span<int32_t> rounded;
        size_t rounding_count = 0;
    };

    void find_rows(Lengths &lengths, bool is_transposed, Arena &arena) const;
    void round_lengths(Lengths &lengths, bool is_transposed, int32_t room) const;
    int64_t rounded_area(const int32_t *widths, const int32_t *heights) const;

    const Pool &pool_;
    size_t most_units_ = 0;
    int64_t work_left_;
    std::array<Lengths, 2> axes_;
    std::span<uint8_t> poses_; // per kind: the ways in which it fits the box
};

} // namespace snug::detail
