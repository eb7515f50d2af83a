// The pieces in the order in which the search takes them, with all that it can know before it has a box.
#pragma once

#include "pack/exact/supply.h"
#include "pack/problem/model.h"
#include "pack/problem/sums.h"

namespace snug::detail::exact {

struct PieceOrder {
    // With `transpose`, x and y change places, also in `most_box`. Check the arena before using it.
    PieceOrder(const Pool &pool, Size most_box, bool transpose, Arena &arena);

    // If the pieces fit a box at all, they also fit with each at such a distance from its nearer side wall.
    const Sums &distances(size_t piece, bool turned) const {
        return all_distances[2 * piece + size_t(turned)];
    }

    bool is_transposed;
    std::span<Piece> pieces;
    Mask twins = 0; // the pieces that equal the one before them
    std::span<Sums> all_distances;
    Supply supply;
};

} // namespace snug::detail::exact
