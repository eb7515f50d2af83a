// Of all layouts in a box, take the one whose distances from the nearer side wall are least, compared in the
// order of the pieces. No piece in it can slide towards its wall, so its distance is the width of a row of
// others (Cote and Iori's meet-in-the-middle principle). Nor can it swap sides with what lies between it and
// the wall (Korf's empty-strip dominance). Both stay true if the layout is mirrored or twins change places.
#include "pack/exact/piece_order.h"

#include <tuple>

namespace snug::detail::exact {
namespace {

// A wide piece has few places to try, and a large one soon shows whether a place is bad.
double urgency(const Piece &piece) {
    const double reach =
        piece.turnable ? 2.0 * double(area(piece.size)) / (piece.size.w + piece.size.h) : piece.size.w;
    return double(area(piece.size)) * reach;
}

int32_t least_width(const Piece &piece) { return std::min(piece.size.w, piece.lying(true).w); }

// Whether all that could lie between this piece and a wall `gap` away comes later in the order, and fits on
// shelves beside the piece.
bool can_swap_sides(std::span<const Piece> pieces, size_t index, Size gap) {
    std::array<Size, kMaxPieces> shelves{};
    size_t shelf_count = 0;
    int32_t height = 0;
    for (size_t i = 0; i < pieces.size(); ++i) {
        const Piece &piece = pieces[i];
        if (i == index || least_width(piece) > gap.w) continue;
        if (i < index || piece.kind == pieces[index].kind) return false;
        const Size flat = piece.lying(piece.size.w < piece.size.h);
        const Size size = flat.w <= gap.w ? flat : transposed(flat);
        size_t shelf = 0;
        while (shelf < shelf_count && !fits(size, shelves[shelf])) ++shelf;
        if (shelf == shelf_count) {
            shelves[shelf_count++] = {gap.w, size.h};
            height += size.h;
        }
        shelves[shelf].w -= size.w;
    }
    return height <= gap.h;
}

Sums rows_without(size_t index, std::span<const Piece> pieces, int32_t most, Arena &arena) {
    Sums sums(arena, most);
    for (size_t i = 0; i < pieces.size() && !arena.failed(); ++i)
        if (i != index) sums.extend(pieces[i].size.w, pieces[i].lying(true).w);
    return sums;
}

Sums distances_of(std::span<const Piece> pieces, size_t index, bool turned, const Sums &rows, Arena &arena) {
    constexpr int kMaxGapsTried = 256;
    Sums sums(arena, rows);
    if (arena.failed()) return sums;
    int32_t gap = sums.at_least(1);
    for (int tried = 0; tried < kMaxGapsTried && gap != Sums::kNone; ++tried, gap = sums.at_least(gap + 1))
        if (can_swap_sides(pieces, index, {gap, pieces[index].lying(turned).h})) sums.erase(gap);
    return sums;
}

} // namespace

PieceOrder::PieceOrder(const Pool &pool, Size most_box, bool transpose, Arena &arena)
    : is_transposed(transpose), pieces(arena.take<Piece>(pool.item_count)),
      all_distances(arena.take<Sums>(2 * pool.item_count, {})) {
    if (arena.failed()) return;
    const Size box = transposed(most_box, transpose);
    auto next = pieces.begin();
    for (uint32_t i = 0; i < pool.kinds.size(); ++i) {
        const Kind &kind = pool.kinds[i];
        next = std::fill_n(next, kind.count, Piece{transposed(kind.size, transpose), i, kind.turnable});
    }
    std::ranges::sort(pieces, {}, [](const Piece &piece) { return std::tuple(-urgency(piece), piece.kind); });

    // Many pieces make nearly every length, with or without one of them.
    constexpr size_t kManyPieces = 24;
    const Sums all_rows = rows_without(pieces.size(), pieces, box.w / 2, arena);
    for (size_t i = 0; i < pieces.size() && !arena.failed(); ++i) {
        if (i > 0 && pieces[i].kind == pieces[i - 1].kind) {
            twins |= bit(i);
            std::copy_n(&all_distances[2 * i - 2], 2, &all_distances[2 * i]);
            continue;
        }
        const Sums rows = pieces.size() > kManyPieces ? all_rows : rows_without(i, pieces, box.w / 2, arena);
        all_distances[2 * i] = distances_of(pieces, i, false, rows, arena);
        all_distances[2 * i + 1] =
            pieces[i].turnable ? distances_of(pieces, i, true, rows, arena) : all_distances[2 * i];
    }
    supply = Supply(pieces, box.h, arena);
}

} // namespace snug::detail::exact
