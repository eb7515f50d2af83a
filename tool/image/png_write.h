// Writes a PNG in bands of rows that are compressed independently. So one page keeps all cores busy, is never
// in memory as a whole, and gets the filter that suits each part of it.
#pragma once

#include "image/pixels.h"

#include <string>
#include <string_view>
#include <vector>

namespace snug::tool {

struct PngBand {
    std::string deflated; // whole blocks, none marked as the last, ending on a byte boundary
    uint32_t checksum = 1;
    size_t raw_bytes = 0;
};

// The rows in a band of a page this wide. It depends on nothing else, so neither do the bytes.
int32_t png_band_height(int32_t width);

PngBand encode_png_band(const Image &rows);

// All the bands of a transparent canvas, with an image drawn on it as `blit` would.
std::vector<PngBand> encode_png_bands(const Image &image, Turn turn, int32_t x, int32_t y, Size canvas);

// With one tEXt chunk.
std::string join_png(Size size, std::span<const PngBand> bands, std::string_view keyword,
                     std::string_view text);

} // namespace snug::tool
