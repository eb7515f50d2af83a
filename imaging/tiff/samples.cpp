#include "imaging/tiff/samples.h"

#include "imaging/samples.h"

#include <cmath>
#include <cstring>

namespace snug::tool {
namespace {

// libtiff has put it into this machine's byte order.
template <class Sample> Sample whole_sample_at(const uint8_t *row, size_t i) {
    Sample sample{};
    std::memcpy(&sample, row + i * sizeof sample, sizeof sample);
    return sample;
}

uint32_t packed_sample_at(const uint8_t *row, size_t i, uint32_t bits) {
    const size_t first = i * bits, end = first + bits;
    uint32_t window = 0;
    for (size_t byte = first / 8; byte * 8 < end; ++byte) window = window << 8 | row[byte];
    return window >> (8 - end % 8) % 8 & ((1U << bits) - 1);
}

// Not a number counts as 0.
uint16_t from_unit_range(float value) {
    return uint16_t(value > 0 ? std::lround(std::min(value, 1.0F) * float{kFullSample}) : 0);
}

float from_half_float(uint16_t half) {
    const int exponent = half >> 10 & 31, fraction = half & 1023;
    const float size =
        std::ldexp(float(exponent > 0 ? fraction + 1024 : fraction), std::max(exponent, 1) - 25);
    return half >> 15 != 0 ? -size : size;
}

} // namespace

bool TiffSamples::has_known_depth() const {
    const bool is_packed = !is_float && bits >= 1 && bits <= 16;
    return is_packed || (colour != Colour::kPalette && (bits == 16 || bits == 32));
}

void TiffSamples::widen(const uint8_t *row, size_t count, uint16_t *to, size_t step) const {
    const auto fill = [&](auto sample_at) {
        for (size_t i = 0; i < count; ++i) to[i * step] = uint16_t(sample_at(i));
    };
    if (is_float && bits == 32)
        return fill([&](size_t i) { return from_unit_range(whole_sample_at<float>(row, i)); });
    if (is_float)
        return fill(
            [&](size_t i) { return from_unit_range(from_half_float(whole_sample_at<uint16_t>(row, i))); });
    if (bits == 32) return fill([&](size_t i) { return whole_sample_at<uint32_t>(row, i) >> 16; });
    if (bits == 16) return fill([&](size_t i) { return whole_sample_at<uint16_t>(row, i); });
    if (colour == Colour::kPalette) return fill([&](size_t i) { return packed_sample_at(row, i, bits); });
    if (bits == 8) return fill([&](size_t i) { return row[i] * 257; });
    fill([&](size_t i) { return widened_sample(packed_sample_at(row, i, bits), (1U << bits) - 1); });
}

void TiffSamples::compose(const uint16_t *wide, std::span<Pixel> to, uint8_t *ink_alpha) const {
    for (Pixel &pixel : to) {
        uint32_t opacity = alpha == Alpha::kNone ? kFullSample : wide[alpha_at];
        if (colour == Colour::kPalette && alpha != Alpha::kNone)
            opacity = widened_sample(opacity, (1U << bits) - 1);
        const auto channel = [&](size_t i) {
            return narrowed_sample(alpha == Alpha::kPremultiplied ? unpremultiplied_sample(wide[i], opacity)
                                                                  : wide[i]);
        };
        const uint8_t first = colour == Colour::kWhiteIsZero ? uint8_t(255 - channel(0)) : channel(0);
        const uint8_t a = narrowed_sample(opacity);
        switch (colour) {
        case Colour::kWhiteIsZero:
        case Colour::kGrey: pixel = {first, first, first, a}; break;
        case Colour::kRgb: pixel = {first, channel(1), channel(2), a}; break;
        case Colour::kPalette: pixel = {palette[*wide].r, palette[*wide].g, palette[*wide].b, a}; break;
        case Colour::kCmyk: pixel = {first, channel(1), channel(2), channel(3)}; break;
        }
        if (ink_alpha) *ink_alpha++ = a;
        wide += per_pixel;
    }
}

} // namespace snug::tool
