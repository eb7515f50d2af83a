// A multi-channel field while it is made. The centre of the texel in column x of row y is the point (x, y),
// and rows run upwards. A cell is the square between four centres, and has the number of its lower left
// texel.
#pragma once

#include <snugpack/pack.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace snug::tool::font {

// Red, green and blue, from 0 to 255.
using Texel = std::array<uint8_t, 3>;

constexpr float kOutlineLevel = 127.5F;

struct Texels {
    Size size;
    float levels_per_pixel;
    std::vector<Texel> values;

    std::array<size_t, 4> corners_of(size_t cell) const {
        return {cell, cell + 1, cell + size_t(size.w), cell + size_t(size.w) + 1};
    }
};

template <class T> T median_of(const std::array<T, 3> &values) {
    return std::max(std::min(values[0], values[1]), std::min(std::max(values[0], values[1]), values[2]));
}

// `above` is measured in levels from the outline's.
inline uint8_t nearest_level(float above) { return uint8_t(std::clamp(128 + above, 0.0F, 255.0F)); }

} // namespace snug::tool::font
