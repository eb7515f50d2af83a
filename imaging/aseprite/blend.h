// Aseprite's blend modes, with its rounding. They are those of the W3C's "Compositing and Blending", and
// three more.
#pragma once

#include "imaging/image.h"

namespace snug::tool::aseprite {

// As the file numbers them.
enum class BlendMode : uint16_t {
    kNormal,
    kMultiply,
    kScreen,
    kOverlay,
    kDarken,
    kLighten,
    kColourDodge,
    kColourBurn,
    kHardLight,
    kSoftLight,
    kDifference,
    kExclusion,
    kHue,
    kSaturation,
    kColour,
    kLuminosity,
    kAddition,
    kSubtract,
    kDivide,
};

// a * b / 255, rounded. Only `a` may be negative.
constexpr int multiply(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

// `backdrop` must be at least as long as `source`.
void blend_row(std::span<const Pixel> source, BlendMode mode, int opacity, std::span<Pixel> backdrop);

} // namespace snug::tool::aseprite
