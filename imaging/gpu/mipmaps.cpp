#include "imaging/gpu/mipmaps.h"

#include <algorithm>
#include <array>

namespace snug::tool {
namespace {

Pixel mean_of_four(const std::array<Pixel, 4> &pixels, bool weighs_by_alpha) {
    int32_t alpha = 0;
    for (const Pixel pixel : pixels) alpha += pixel.a;
    int32_t red = 0, green = 0, blue = 0, total = 0;
    for (const Pixel pixel : pixels) {
        const int32_t weight = weighs_by_alpha && alpha > 0 ? pixel.a : 1;
        red += pixel.r * weight;
        green += pixel.g * weight;
        blue += pixel.b * weight;
        total += weight;
    }
    const auto mean = [total](int32_t sum) { return uint8_t((sum + total / 2) / total); };
    return {mean(red), mean(green), mean(blue), uint8_t((alpha + 2) / 4)};
}

} // namespace

Image next_mip_level(const Image &level, Channels channels) {
    const bool is_straight = channels == Channels::kStraight || channels == Channels::kBled;
    const Size from = level.size();
    Image half = Image::unfilled({std::max(from.w / 2, 1), std::max(from.h / 2, 1)});
    for (int32_t y = 0; y < half.size().h; ++y) {
        const std::span<const Pixel> upper = level.row(2 * y),
                                     lower = level.row(std::min(2 * y + 1, from.h - 1));
        for (size_t x = 0; x < size_t(half.size().w); ++x) {
            const size_t right = std::min(2 * x + 1, upper.size() - 1);
            half.row(y)[x] =
                mean_of_four({upper[2 * x], upper[right], lower[2 * x], lower[right]}, is_straight);
        }
    }
    return half;
}

} // namespace snug::tool
