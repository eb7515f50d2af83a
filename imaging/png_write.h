// Writes a PNG in bands of rows that are compressed independently, each with the filter that suits it.
#pragma once

#include "imaging/encoders.h"
#include "imaging/pixels.h"

namespace snug::tool {

extern const Encoder kPngEncoder;

// As deflate_rows. A benchmark gives another.
using RowCompressor = std::string (*)(std::span<const uint8_t> rows, size_t row_bytes);

// Its bytes are whole DEFLATE blocks, none marked as the last, that end on a byte boundary.
EncodedBand encode_png_band(const Image &rows, RowCompressor compress);

struct PngBands {
    std::vector<EncodedBand> bands;
    uint64_t pixel_hash;
};

// A transparent canvas, with an image drawn on it as `blit` would.
PngBands encode_png_bands(const Image &image, Turn turn, int32_t x, int32_t y, Size canvas);

std::string encode_palette_png(WholePage &page);

// The signature, IHDR and one tEXt chunk.
std::string start_png(Size size, char depth, char colour_type, std::string_view keyword,
                      std::string_view text);

// With one tEXt chunk.
std::string join_png(Size size, std::span<const EncodedBand> bands, std::string_view keyword,
                     std::string_view text);

// For a file from join_png. It no longer counts as untouched below.
void add_png_resolution(std::string &png, int32_t dpi);

// The keyword, a zero byte and the text that start_png was given, if they are under 256 bytes. Empty once
// another program has saved the file, even one that keeps text chunks: those lay it out differently.
std::string_view text_of_untouched_png(std::string_view file);

} // namespace snug::tool
