#include "imaging/smooth_fill.h"

#include "imaging/edges.h"

#include <algorithm>
#include <array>
#include <vector>

namespace snug::tool {
namespace {

// Colour has half the resolution, and filtering reads one texel further.
constexpr int32_t kBledRings = 2;

// In a level, alpha only says whether a pixel's colour is known.
Image known_means(const Image &level) {
    const Size size = level.size();
    Image half({(size.w + 1) / 2, (size.h + 1) / 2});
    for (int32_t y = 0; y < half.size().h; ++y)
        for (size_t x = 0; x < size_t(half.size().w); ++x) {
            const std::span<const Pixel> upper = level.row(2 * y),
                                         lower = level.row(std::min(2 * y + 1, size.h - 1));
            const size_t right = std::min(2 * x + 1, upper.size() - 1);
            int32_t red = 0, green = 0, blue = 0, count = 0;
            for (const Pixel pixel : {upper[2 * x], upper[right], lower[2 * x], lower[right]}) {
                if (pixel.a == 0) continue;
                red += pixel.r;
                green += pixel.g;
                blue += pixel.b;
                ++count;
            }
            if (count > 0)
                half.row(y)[x] = {uint8_t(red / count), uint8_t(green / count), uint8_t(blue / count), 1};
        }
    return half;
}

void fill_unknown_from(const Image &half, Image &level) {
    const auto beside = [](int32_t at, int32_t length) {
        return std::clamp(at / 2 + (at % 2 * 2 - 1), 0, length - 1);
    };
    for (int32_t y = 0; y < level.size().h; ++y) {
        const std::span<const Pixel> own = half.row(y / 2), other = half.row(beside(y, half.size().h));
        for (int32_t x = 0; x < level.size().w; ++x) {
            Pixel &pixel = level.row(y)[size_t(x)];
            if (pixel.a != 0) continue;
            const auto first = size_t(x / 2), second = size_t(beside(x, half.size().w));
            for (uint8_t Pixel::*colour : {&Pixel::r, &Pixel::g, &Pixel::b})
                pixel.*colour = uint8_t((9 * own[first].*colour + 3 * own[second].*colour +
                                         3 * other[first].*colour + other[second].*colour + 8) /
                                        16);
        }
    }
}

} // namespace

void fill_clear_smoothly(Image &image) {
    const std::span<Pixel> pixels = image.pixels();
    std::vector<uint8_t> alphas(pixels.size());
    std::ranges::transform(pixels, alphas.begin(), &Pixel::a);
    for (const size_t at : bleed_rings(image, kBledRings)) pixels[at].a = 1;

    std::vector<Image> halves;
    halves.push_back(known_means(image));
    while (halves.back().pixels().size() > 1) halves.push_back(known_means(halves.back()));
    for (size_t i = halves.size(); i-- > 0;) fill_unknown_from(halves[i], i > 0 ? halves[i - 1] : image);
    for (size_t at = 0; at < pixels.size(); ++at) pixels[at].a = alphas[at];
}

} // namespace snug::tool
