#include "imaging/pixels.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>

namespace snug::tool {
namespace {

// On whole words, so that compilers vectorise the loop around it.
Pixel black_if_clear(const Pixel &pixel) {
    constexpr auto kAlphaBits = std::bit_cast<uint32_t>(Pixel{0, 0, 0, 255});
    const auto bits = std::bit_cast<uint32_t>(pixel);
    return std::bit_cast<Pixel>((bits & kAlphaBits) != 0 ? bits : 0);
}

// Never stops early, so that the loop vectorises.
bool any_visible(std::span<const Pixel> pixels, uint8_t threshold) {
    static_assert(std::endian::native == std::endian::little);
    uint32_t count = 0;
    for (const Pixel &pixel : pixels) count += uint32_t(std::bit_cast<uint32_t>(pixel) >> 24 > threshold);
    return count > 0;
}

} // namespace

std::optional<Rect> visible_part(const Image &image, uint8_t threshold) {
    const auto is_visible = [threshold](Pixel pixel) { return pixel.a > threshold; };
    int32_t top = 0;
    int32_t bottom = image.size().h;
    while (top < bottom && !any_visible(image.row(top), threshold)) ++top;
    if (top == bottom) return std::nullopt;
    while (!any_visible(image.row(bottom - 1), threshold)) --bottom;
    auto left = size_t(image.size().w);
    size_t right = 0;
    for (int32_t y = top; y < bottom; ++y) {
        const std::span<const Pixel> row = image.row(y);
        if (any_visible(row.first(left), threshold))
            left = size_t(std::ranges::find_if(row, is_visible) - row.begin());
        if (any_visible(row.subspan(right), threshold))
            right = size_t(row.rend() - std::find_if(row.rbegin(), row.rend(), is_visible));
    }
    return Rect{int32_t(left), top, int32_t(right - left), bottom - top};
}

std::optional<Rect> coloured_part(const Image &image, uint8_t threshold) {
    Image mask = Image::unfilled(image.size());
    std::ranges::transform(image.pixels(), mask.pixels().begin(), [](Pixel pixel) {
        return Pixel{0, 0, 0, std::max({pixel.r, pixel.g, pixel.b, pixel.a})};
    });
    return visible_part(mask, threshold);
}

Image crop(const Image &image, Rect part) {
    Image cut = Image::unfilled({part.w, part.h});
    blit(image, Turn::kNone, -part.x, -part.y, cut);
    return cut;
}

Image cut_out(const Image &image, Rect part) {
    Image cut = Image::unfilled({part.w, part.h});
    for (int32_t y = 0; y < part.h; ++y)
        std::ranges::transform(image.row(part.y + y).subspan(size_t(part.x), size_t(part.w)),
                               cut.row(y).begin(), black_if_clear);
    return cut;
}

Image pick_nearest(const Image &image, Size size) {
    const auto centre = [](int32_t i, int32_t from, int32_t to) {
        return (2 * int64_t{i} + 1) * from / (2 * to);
    };
    Image scaled = Image::unfilled(size);
    for (int32_t y = 0; y < size.h; ++y) {
        const std::span<const Pixel> from = image.row(int32_t(centre(y, image.size().h, size.h)));
        for (int32_t x = 0; x < size.w; ++x)
            scaled.row(y)[size_t(x)] = from[size_t(centre(x, image.size().w, size.w))];
    }
    return scaled;
}

uint64_t hash_of(const Image &image, uint64_t seed) {
    return XXH3_64bits_withSeed(image.pixels().data(), image.pixels().size_bytes(),
                                seed + uint64_t(image.size().w));
}

uint64_t hash_rows(const Image &rows, int32_t top) {
    uint64_t sum = 0;
    for (int32_t y = 0; y < rows.size().h; ++y)
        sum +=
            XXH3_64bits_withSeed(rows.row(y).data(), rows.row(y).size_bytes(), uint64_t(top) + uint64_t(y));
    return sum;
}

uint64_t hash_of_lossy_file(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

void blit(const Image &source, Turn turn, int32_t x, int32_t y, Image &target) {
    const auto [w, h] = source.size();
    const Size covered = turn == Turn::kNone ? Size{w, h} : Size{h, w};
    const int32_t left = std::max(0, -x);
    const int32_t columns = std::min(covered.w, target.size().w - x) - left;
    const int32_t rows = std::min(covered.h, target.size().h - y);
    for (int32_t row = std::max(0, -y); row < rows && columns > 0; ++row) {
        Pixel *to = &target.row(y + row)[size_t(x + left)];
        if (turn == Turn::kNone) {
            std::copy_n(&source.row(row)[size_t(left)], columns, to);
            continue;
        }
        const bool is_clockwise = turn == Turn::kClockwise;
        const Pixel *from =
            is_clockwise ? &source.row(h - 1 - left)[size_t(row)] : &source.row(left)[size_t(w - 1 - row)];
        const ptrdiff_t step = is_clockwise ? -w : w;
        for (int32_t i = 0; i < columns; ++i) to[i] = from[i * step];
    }
}

} // namespace snug::tool
