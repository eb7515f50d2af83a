#pragma once

#include <snugpack/pack.hpp>

#include <vector>

namespace snug::tool::font {

// A glyph's picture, top row first.
struct Mask {
    Size size{};
    std::vector<uint8_t> levels;
    int32_t channels = 1; // a level, of which 255 is inside; or 4, as in a Pixel
};

// `left` and `top` give the mask's corner from the pen, with y up.
struct PlacedMask {
    Mask mask;
    int32_t left = 0, top = 0;
};

} // namespace snug::tool::font
