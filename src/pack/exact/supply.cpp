#include "pack/exact/supply.h"

namespace snug::detail::exact {
namespace {

constexpr int kLevelBits = 11;

int32_t least_height(const Piece &piece) { return std::min(piece.size.h, piece.lying(true).h); }

} // namespace

Supply::Supply(std::span<const Piece> pieces, int32_t most_height, Arena &arena)
    : shift_(std::max(0, int(std::bit_width(uint32_t(most_height))) - kLevelBits)),
      levels_(size_t(most_height >> shift_) + 1), slices_(arena.take<Amounts>(2 * pieces.size(), {})),
      demands_(arena.take<Amounts>(pieces.size() + 1, {})),
      fills_(arena.take<Amounts>((pieces.size() + 1) * levels_, {})),
      taller_(arena.take<std::array<Mask, 2>>(levels_, {})) {
    if (arena.failed()) return;
    choose_sets(pieces);
    for (size_t index = pieces.size(); index-- > 0;) add_piece(index, pieces[index]);
}

void Supply::choose_sets(std::span<const Piece> pieces) {
    int32_t left_out = 0; // the height up to which pieces are not in the set
    for (size_t set = 0; set < Amounts::kSets; ++set) {
        int32_t lowest = INT32_MAX;
        for (size_t i = 0; i < slices_.size(); ++i) {
            const Piece &piece = pieces[i / 2];
            if (least_height(piece) <= left_out) continue;
            slices_[i].of[set] = float(piece.lying(i % 2 == 1).h);
            lowest = std::min(lowest, least_height(piece));
        }
        left_out = lowest;
    }
}

void Supply::add_piece(size_t index, const Piece &piece) {
    demands_[index] = demands_[index + 1];
    demands_[index].add(slice(index, false), float(piece.size.w));
    const std::span<const Amounts> without = fills_.subspan((index + 1) * levels_, levels_);
    const std::span<Amounts> with = fills_.subspan(index * levels_, levels_);
    std::ranges::copy(without, with.begin());
    for (const bool turned : {false, true}) {
        const int32_t height = piece.lying(turned).h;
        const auto taken = size_t(height >> shift_);
        for (size_t level = 0; level < levels_; ++level) {
            if (level >= taken) with[level].raise_to_sum(without[level - taken], slice(index, turned));
            if (height > int32_t(level << shift_)) taller_[level][size_t(turned)] |= bit(index);
        }
    }
}

} // namespace snug::detail::exact
