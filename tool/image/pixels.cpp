#include "image/pixels.h"

#include <xxhash.h>

#include <algorithm>
#include <cstring>

namespace snug::tool {

std::optional<Rect> visible_part(const Image &image) {
    const auto is_visible = [](Pixel pixel) { return pixel.a != 0; };
    int32_t left = image.size().w;
    int32_t right = 0;
    int32_t top = -1;
    int32_t bottom = 0;
    for (int32_t y = 0; y < image.size().h; ++y) {
        const std::span<const Pixel> row = image.row(y);
        const auto first = std::ranges::find_if(row, is_visible);
        if (first == row.end()) continue;
        left = std::min(left, int32_t(first - row.begin()));
        right = int32_t(row.rend() - std::find_if(row.rbegin(), row.rend() - right, is_visible));
        if (top < 0) top = y;
        bottom = y + 1;
    }
    if (top < 0) return std::nullopt;
    return Rect{left, top, right - left, bottom - top};
}

Image cut_out(const Image &image, Rect part) {
    Image cut = Image::unfilled({part.w, part.h});
    for (int32_t y = 0; y < part.h; ++y)
        std::ranges::transform(image.row(part.y + y).subspan(size_t(part.x), size_t(part.w)),
                               cut.row(y).begin(),
                               [](Pixel pixel) { return pixel.a != 0 ? pixel : Pixel{}; });
    return cut;
}

bool have_equal_pixels(const Image &a, const Image &b) {
    return a.size().w == b.size().w && a.size().h == b.size().h &&
           std::memcmp(a.pixels().data(), b.pixels().data(), a.pixels().size_bytes()) == 0;
}

uint64_t hash_of(const Image &image) {
    return XXH3_64bits_withSeed(image.pixels().data(), image.pixels().size_bytes(), uint64_t(image.size().w));
}

void blit(const Image &source, bool turned, int32_t x, int32_t y, Image &target) {
    const auto [w, h] = source.size();
    const int32_t rows = std::min(turned ? w : h, target.size().h - y);
    for (int32_t row = std::max(0, -y); row < rows; ++row) {
        const std::span<Pixel> to = target.row(y + row).subspan(size_t(x));
        if (!turned) {
            std::ranges::copy(source.row(row), to.begin());
            continue;
        }
        for (int32_t i = 0; i < h; ++i) to[size_t(i)] = source.row(h - 1 - i)[size_t(row)];
    }
}

} // namespace snug::tool
