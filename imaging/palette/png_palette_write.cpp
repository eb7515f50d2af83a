#include "imaging/decoder.h"
#include "imaging/palette/remap.h"
#include "imaging/png_chunks.h"
#include "imaging/png_write.h"

namespace snug::tool {
namespace {

// The higher levels save a few per cent, in three times the time.
constexpr int kPaletteDeflateLevel = 7;

// Indices are no measure of anything, so no filter predicts them.
std::vector<uint8_t> rows_of_indices(std::span<const uint8_t> indices, Size size, size_t depth) {
    const auto width = size_t(size.w);
    const size_t row_bytes = 1 + (width * depth + 7) / 8;
    std::vector<uint8_t> rows(row_bytes * size_t(size.h));
    for (size_t y = 0; y < size_t(size.h); ++y) {
        uint8_t *out = &rows[y * row_bytes + 1];
        for (size_t x = 0, bit = 0; x < width; ++x, bit += depth)
            out[bit / 8] |= uint8_t(indices[y * width + x] << (8 - depth - bit % 8));
    }
    return rows;
}

std::string zlib_stream(std::span<const uint8_t> bytes) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor *)> compressor(
        libdeflate_alloc_compressor(kPaletteDeflateLevel), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    std::string stream(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
    stream.resize(
        libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), stream.data(), stream.size()));
    return stream;
}

} // namespace

std::string encode_palette_png(WholePage &page) {
    constexpr char kIndexed = 3;
    const ColourSpace space(page.encoding.channels);
    const Palette palette =
        choose_palette(count_colours(page.pixels, space), size_t(page.encoding.colors), space);
    size_t depth = 1;
    while (palette.colours.size() > size_t{1} << depth) depth *= 2;
    const Size size = page.pixels.size();
    const std::string stream =
        zlib_stream(rows_of_indices(remap_to_palette(page, palette, space), size, depth));

    std::string colours, alphas;
    for (const Pixel colour : palette.colours) {
        colours += {char(colour.r), char(colour.g), char(colour.b)};
        if (colour.a != 255) alphas += char(colour.a);
    }
    std::string png = start_png(size, char(depth), kIndexed, kPngMarkKeyword, page.mark);
    append_chunk(png, "PLTE", colours);
    if (!alphas.empty()) append_chunk(png, "tRNS", alphas);
    // The checksum has a chunk of its own, by which text_of_untouched_png knows the file.
    const size_t checksum = stream.size() - sizeof(uint32_t);
    append_chunk(png, "IDAT", std::string_view(stream).substr(0, checksum));
    append_chunk(png, "IDAT", std::string_view(stream).substr(checksum));
    append_chunk(png, "IEND", "");
    return png;
}

} // namespace snug::tool
