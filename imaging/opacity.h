#pragma once

#include "imaging/image.h"

#include <bit>
#include <cstring>

namespace snug::tool {

// Reads whole words and never stops early, so that the loop vectorises.
inline bool is_opaque(std::span<const Pixel> pixels) {
    uint32_t common_bits = UINT32_MAX;
    for (const Pixel &pixel : pixels) {
        uint32_t bits = 0;
        std::memcpy(&bits, &pixel, sizeof bits);
        common_bits &= bits;
    }
    return std::bit_cast<Pixel>(common_bits).a == 255;
}

} // namespace snug::tool
