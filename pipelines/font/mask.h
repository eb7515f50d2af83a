#pragma once

#include <snugpack/pack.hpp>

#include <vector>

namespace snug::tool::font {

// A glyph's picture: one byte per pixel, top row first. 255 is inside.
struct Mask {
    Size size{};
    std::vector<uint8_t> levels;
};

// `left` and `top` give the mask's corner from the pen, with y up.
struct PlacedMask {
    Mask mask;
    int32_t left = 0, top = 0;
};

} // namespace snug::tool::font
