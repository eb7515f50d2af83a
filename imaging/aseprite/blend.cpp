#include "imaging/aseprite/blend.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace snug::tool::aseprite {
namespace {

// Rounded, and at most 255.
int divide(int a, int b) { return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b; }

int screen(int below, int above) { return below + above - multiply(below, above); }

int hard_light(int base, int light) {
    return light < 128 ? multiply(base, 2 * light) : screen(base, 2 * light - 255);
}

int soft_light(int below, int above) {
    const double base = below / 255.0, light = above / 255.0;
    const double lifted = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : std::sqrt(base);
    const double mixed =
        light <= 0.5 ? base - (1 - 2 * light) * base * (1 - base) : base + (2 * light - 1) * (lifted - base);
    return int(std::floor(mixed * 255 + 0.5));
}

int mix_channel(BlendMode mode, int below, int above) {
    switch (mode) {
    case BlendMode::kMultiply: return multiply(below, above);
    case BlendMode::kScreen: return screen(below, above);
    case BlendMode::kOverlay: return hard_light(above, below);
    case BlendMode::kDarken: return std::min(below, above);
    case BlendMode::kLighten: return std::max(below, above);
    case BlendMode::kColourDodge: return divide(below, 255 - above);
    case BlendMode::kColourBurn: return 255 - divide(255 - below, above);
    case BlendMode::kHardLight: return hard_light(below, above);
    case BlendMode::kSoftLight: return soft_light(below, above);
    case BlendMode::kDifference: return std::abs(below - above);
    case BlendMode::kExclusion: return below + above - 2 * multiply(below, above);
    case BlendMode::kAddition: return std::min(below + above, 255);
    case BlendMode::kSubtract: return std::max(below - above, 0);
    case BlendMode::kDivide: return divide(below, above);
    default: return above;
    }
}

// From 0 to 1. Aseprite rounds these down in the end, so the order of the operations shows in the result.
using Colour = std::array<double, 3>;

Colour colour_of(Pixel pixel) { return {pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0}; }
double luminosity(const Colour &colour) { return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]; }
double saturation(const Colour &colour) { return std::ranges::max(colour) - std::ranges::min(colour); }

Colour with_saturation(Colour colour, double wanted) {
    const double least = std::ranges::min(colour), range = saturation(colour);
    for (double &channel : colour) channel = range > 0 ? (channel - least) * wanted / range : 0;
    return colour;
}

// What would leave the range moves towards grey.
Colour with_luminosity(Colour colour, double wanted) {
    const double shift = wanted - luminosity(colour);
    for (double &channel : colour) channel += shift;
    const double grey = luminosity(colour), least = std::ranges::min(colour), most = std::ranges::max(colour);
    for (double &channel : colour) {
        if (least < 0 && least < grey) channel = grey + (channel - grey) * grey / (grey - least);
        if (most > 1 && most > grey) channel = grey + (channel - grey) * (1 - grey) / (most - grey);
    }
    return colour;
}

Colour mix_whole_colours(BlendMode mode, const Colour &below, const Colour &above) {
    switch (mode) {
    case BlendMode::kHue:
        return with_luminosity(with_saturation(above, saturation(below)), luminosity(below));
    case BlendMode::kSaturation:
        return with_luminosity(with_saturation(below, saturation(above)), luminosity(below));
    case BlendMode::kColour: return with_luminosity(above, luminosity(below));
    default: return with_luminosity(below, luminosity(above));
    }
}

// With the alpha of `above`.
Pixel mix(BlendMode mode, Pixel below, Pixel above) {
    if (mode >= BlendMode::kHue && mode <= BlendMode::kLuminosity) {
        const Colour colour = mix_whole_colours(mode, colour_of(below), colour_of(above));
        const auto byte = [&](size_t i) { return uint8_t(std::clamp(255 * colour[i], 0.0, 255.0)); };
        return {byte(0), byte(1), byte(2), above.a};
    }
    const auto channel = [&](uint8_t Pixel::*of) { return uint8_t(mix_channel(mode, below.*of, above.*of)); };
    return {channel(&Pixel::r), channel(&Pixel::g), channel(&Pixel::b), above.a};
}

// `below` must not be clear.
Pixel lay_over(Pixel below, Pixel above) {
    const int alpha = screen(below.a, above.a);
    const auto channel = [&](int from, int to) { return uint8_t(from + (to - from) * above.a / alpha); };
    return {channel(below.r, above.r), channel(below.g, above.g), channel(below.b, above.b), uint8_t(alpha)};
}

// Both have one alpha.
Pixel fade(Pixel start, Pixel end, int share) {
    const auto channel = [&](int from, int to) { return uint8_t(from + multiply(to - from, share)); };
    return {channel(start.r, end.r), channel(start.g, end.g), channel(start.b, end.b), start.a};
}

Pixel blend(BlendMode mode, Pixel below, Pixel above) {
    if (below.a == 0 || (mode == BlendMode::kNormal && above.a == 255)) return above;
    const Pixel plain = lay_over(below, above);
    if (mode == BlendMode::kNormal) return plain;
    // A mode counts only as far as there is something below to mix with.
    const Pixel mixed = lay_over(below, mix(mode, below, above));
    return fade(fade(plain, mixed, below.a), mixed, multiply(below.a, above.a));
}

} // namespace

void blend_row(std::span<const Pixel> source, BlendMode mode, int opacity, std::span<Pixel> backdrop) {
    for (size_t x = 0; x < source.size(); ++x) {
        Pixel above = source[x];
        if (std::bit_cast<uint32_t>(above) == 0) continue;
        above.a = uint8_t(multiply(above.a, opacity));
        backdrop[x] = blend(mode, backdrop[x], above);
    }
}

} // namespace snug::tool::aseprite
