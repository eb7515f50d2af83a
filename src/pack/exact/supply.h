// The bound on wasted space. Cut the pieces into slices one column wide: a column holds at most one slice of
// each piece, so the most that it can take is a subset sum of their heights. The columns together must take
// all slices. Small pieces fill any gap and hide a shortage of room for the tall ones, so the test is made
// for several sets at once, each without some more of the lowest pieces.
#pragma once

#include "base/arena.h"
#include "pack/exact/piece.h"

#include <array>

namespace snug::detail::exact {

// An amount for each of the sets.
struct Amounts {
    static constexpr size_t kSets = 8;

    void add(const Amounts &other, float times) {
        for (size_t set = 0; set < kSets; ++set) of[set] += other.of[set] * times;
    }
    void raise_to_sum(const Amounts &first, const Amounts &second) {
        for (size_t set = 0; set < kSets; ++set) {
            const float sum = first.of[set] + second.of[set];
            of[set] = sum > of[set] ? sum : of[set];
        }
    }
    // The margin is several times what rounding can lose in a sum of a few hundred terms.
    bool covers(const Amounts &demand) const {
        int short_sets = 0;
        for (size_t set = 0; set < kSets; ++set) short_sets += int(of[set] * 1.0001F < demand.of[set]);
        return short_sets == 0;
    }

    std::array<float, kSets> of{};
};

class Supply {
  public:
    Supply() = default;
    // Check the arena before using it.
    Supply(std::span<const Piece> pieces, int32_t most_height, Arena &arena);

    // A slice's height in the sets that have its piece, and 0 in the others.
    const Amounts &slice(size_t piece, bool turned) const { return slices_[2 * piece + size_t(turned)]; }
    // The area of the pieces from `first` on.
    const Amounts &demand(size_t first) const { return demands_[first]; }
    // The most of those pieces that a column with this much room can take.
    const Amounts &most_in(int32_t room, size_t first) const {
        return fills_[first * levels_ + size_t(room >> shift_)];
    }
    // The pieces that may be taller than `room` as they lie: all that are, and perhaps some more.
    Mask taller_than(int32_t room, Mask turned) const {
        const std::array<Mask, 2> &taller = taller_[size_t(room >> shift_)];
        return (taller[0] & ~turned) | (taller[1] & turned);
    }

  private:
    void choose_sets(std::span<const Piece> pieces);
    void add_piece(size_t index, const Piece &piece);

    int shift_ = 0; // tall boxes are measured in coarser levels, always in the pieces' favour
    size_t levels_ = 0;
    std::span<Amounts> slices_;
    std::span<Amounts> demands_;
    std::span<Amounts> fills_;
    std::span<std::array<Mask, 2>> taller_;
};

} // namespace snug::detail::exact
