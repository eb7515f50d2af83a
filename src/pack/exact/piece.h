// The values that the exact search's stages share. Sizes include the gap, as everywhere in the packer.
#pragma once

#include "base/geometry.h"

#include <bit>
#include <cstdint>

namespace snug::detail::exact {

// One bit per piece.
using Mask = uint64_t;
constexpr size_t kMaxPieces = 64;

constexpr Mask bit(size_t index) { return Mask{1} << index; }
constexpr bool has(Mask mask, size_t index) { return (mask >> index & 1) != 0; }
constexpr size_t first_of(Mask mask) { return size_t(std::countr_zero(mask)); }
constexpr Mask without_first(Mask mask) { return mask & (mask - 1); }

// One item.
struct Piece {
    Size size;
    uint32_t kind; // in the pool
    bool turnable;

    Size lying(bool turned) const { return transposed(size, turned && turnable); }
};

enum class Verdict : uint8_t { kOpen, kFits, kCannotFit };

} // namespace snug::detail::exact
