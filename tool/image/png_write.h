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
    uint64_t pixel_hash = 0;
};

// The rows in a band of a page this wide. It depends on nothing else, so neither do the bytes.
int32_t png_band_height(int32_t width);

// `top` is the number of its first row.
PngBand encode_png_band(const Image &rows, int32_t top);

// All the bands of a transparent canvas, with an image drawn on it as `blit` would.
std::vector<PngBand> encode_png_bands(const Image &image, Turn turn, int32_t x, int32_t y, Size canvas);

// With one tEXt chunk.
std::string join_png(Size size, std::span<const PngBand> bands, std::string_view keyword,
                     std::string_view text);

uint64_t pixel_hash_of(std::span<const PngBand> bands);

// The keyword, a zero byte and the text that join_png was given, if they are under 256 bytes. Empty once
// another program has saved the file, even one that keeps text chunks: those lay it out differently.
std::string_view text_of_untouched_png(std::string_view file);

} // namespace snug::tool
