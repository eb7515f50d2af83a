#include "imaging/png_write.h"

#include "imaging/decoder.h"
#include "imaging/deflate.h"
#include "imaging/png_chunks.h"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace snug::tool {
namespace {

constexpr size_t kTextChunk = 33; // where it starts, after the signature and IHDR

constexpr size_t kBandBytes = size_t{1} << 20;
constexpr int32_t kSampleRows = 4;
constexpr int32_t kSamples = 2;
constexpr std::string_view kZlibHeader = "x^"; // a 32 KB window

enum class Filter : uint8_t { kNone = 0, kSub = 1, kPaeth = 4 };

// In 16 bits and without branches, so that compilers vectorise the loop around it.
uint8_t paeth(int16_t left, int16_t above, int16_t corner) {
    const auto from_left = int16_t(std::abs(above - corner));
    const auto from_above = int16_t(std::abs(left - corner));
    const auto from_corner = int16_t(std::abs(left + above - 2 * corner));
    const int16_t other = from_above <= from_corner ? above : corner;
    return uint8_t(from_left <= std::min(from_above, from_corner) ? left : other);
}

// A band's first row has nothing above it to refer to.
void append_row(const Image &rows, int32_t y, bool predicts, std::vector<uint8_t> &out) {
    const size_t length = rows.row(y).size_bytes();
    const auto *row = reinterpret_cast<const uint8_t *>(rows.row(y).data());
    const Filter filter = !predicts ? Filter::kNone : y == 0 ? Filter::kSub : Filter::kPaeth;
    out.push_back(uint8_t(filter));
    out.insert(out.end(), row, row + length);
    uint8_t *to = &out[out.size() - length];
    constexpr size_t kStep = sizeof(Pixel);
    if (filter == Filter::kSub) {
        for (size_t i = kStep; i < length; ++i) to[i] -= row[i - kStep];
    } else if (filter == Filter::kPaeth) {
        const uint8_t *above = row - length;
        for (size_t i = 0; i < kStep; ++i) to[i] -= above[i];
        for (size_t i = kStep; i < length; ++i) to[i] -= paeth(row[i - kStep], above[i], above[i - kStep]);
    }
}

// Smooth art compresses better with prediction, and art with few colours without. A few rows tell which it
// is.
bool gains_from_prediction(const Image &rows, RowCompressor compress) {
    const auto sample_size = [&](bool predicts) {
        std::vector<uint8_t> sample;
        for (int32_t i = 0; i < kSamples; ++i) {
            const int32_t first = rows.size().h * (2 * i + 1) / (2 * kSamples);
            for (int32_t y = first; y < std::min(first + kSampleRows, rows.size().h); ++y)
                append_row(rows, y, predicts, sample);
        }
        return compress(sample, rows.row(0).size_bytes() + 1).size();
    };
    return sample_size(true) < sample_size(false);
}

// It depends on nothing else, so neither do the bytes.
int32_t png_band_height(int32_t width) {
    return int32_t(std::max<size_t>(kBandBytes / sizeof(Pixel) / size_t(width), 1));
}

std::vector<std::string_view> split_png(std::string_view file) {
    constexpr size_t kStreamEnd = kLastDeflateBlock.size() + sizeof(uint32_t);
    std::vector<std::string_view> bands;
    for (size_t at = kPngSignature.size(); at + kChunkOverhead <= file.size();) {
        const std::string_view data = file.substr(at + 8, number_at(file, at));
        if (file.substr(at + 4, 4) == "IDAT") bands.push_back(data);
        at += data.size() + kChunkOverhead;
    }
    if (bands.empty() || !bands.front().starts_with(kZlibHeader)) return {};
    bands.front().remove_prefix(kZlibHeader.size());
    bands.back().remove_suffix(std::min(kStreamEnd, bands.back().size()));
    return bands;
}

constexpr BandEncoder kPngBands{
    .height = png_band_height,
    .encode = [](const Image &rows) { return encode_png_band(rows, deflate_rows); },
    .join = [](Size size, std::span<const EncodedBand> bands,
               std::string_view mark) { return join_png(size, bands, kPngMarkKeyword, mark); },
    .split = split_png};

} // namespace

constexpr Encoder kPngEncoder{.name = "png",
                              .title = "PNG",
                              .extension = ".png",
                              .media_type = "image/png",
                              .encode = encode_palette_png,
                              .bands = &kPngBands,
                              .takes_palette = true};

EncodedBand encode_png_band(const Image &rows, RowCompressor compress) {
    const bool predicts = gains_from_prediction(rows, compress);
    std::vector<uint8_t> raw;
    raw.reserve(rows.pixels().size_bytes() + size_t(rows.size().h));
    for (int32_t y = 0; y < rows.size().h; ++y) append_row(rows, y, predicts, raw);
    return {compress(raw, rows.row(0).size_bytes() + 1), libdeflate_adler32(1, raw.data(), raw.size())};
}

PngBands encode_png_bands(const Image &image, Turn turn, int32_t x, int32_t y, Size canvas) {
    const int32_t height = png_band_height(canvas.w);
    PngBands png{};
    for (int32_t top = 0; top < canvas.h; top += height) {
        Image rows({canvas.w, std::min(height, canvas.h - top)});
        blit(image, turn, x, y - top, rows);
        png.bands.push_back(encode_png_band(rows, deflate_rows));
        png.pixel_hash += hash_rows(rows, top);
    }
    return png;
}

std::string start_png(Size size, char depth, char colour_type, std::string_view keyword,
                      std::string_view text) {
    std::string png(kPngSignature);
    append_chunk(png, "IHDR",
                 big_endian(uint32_t(size.w)) + big_endian(uint32_t(size.h)) +
                     std::string{depth, colour_type, 0, 0, 0});
    append_chunk(png, "tEXt", std::string(keyword) + '\0' + std::string(text));
    return png;
}

std::string join_png(Size size, std::span<const EncodedBand> bands, std::string_view keyword,
                     std::string_view text) {
    constexpr char kRgba = 6;
    size_t most_bytes = 128 + keyword.size() + text.size();
    for (const EncodedBand &band : bands) most_bytes += band.bytes.size() + kChunkOverhead;
    std::string png = start_png(size, 8, kRgba, keyword, text);
    png.reserve(most_bytes);
    uLong checksum = 1;
    int32_t rows_left = size.h;
    for (const EncodedBand &band : bands) {
        const int32_t rows = std::min(png_band_height(size.w), rows_left);
        rows_left -= rows;
        checksum = adler32_combine(checksum, band.checksum, z_off_t(rows) * (4 * size.w + 1));
        std::string data;
        if (&band == &bands.front()) data = kZlibHeader;
        data += band.bytes;
        if (&band == &bands.back()) data.append(kLastDeflateBlock).append(big_endian(uint32_t(checksum)));
        append_chunk(png, "IDAT", data);
    }
    append_chunk(png, "IEND", "");
    return png;
}

void add_png_resolution(std::string &png, int32_t dpi) {
    constexpr char kMetres = 1;
    const std::string density = big_endian((uint32_t(dpi) * 10000 + 127) / 254);
    std::string chunk;
    append_chunk(chunk, "pHYs", density + density + kMetres);
    png.insert(kTextChunk, chunk);
}

std::string_view text_of_untouched_png(std::string_view file) {
    constexpr size_t kAfterLastBlock = 20; // two checksums and IEND
    constexpr size_t kChecksumChunk = 28;  // from the end, of a palette PNG
    const auto has_at = [&](size_t at, std::string_view bytes) {
        return at <= file.size() && file.substr(at).starts_with(bytes);
    };
    if (!has_at(kTextChunk, std::string_view("\0\0\0", 3)) || !has_at(kTextChunk + 4, "tEXt")) return {};
    const size_t length = uint8_t(file[kTextChunk + 3]);
    const size_t pixels = kTextChunk + length + 16;
    const bool is_ours =
        has_at(pixels, "PLTE")
            ? has_at(file.size() - kChecksumChunk, std::string_view("\0\0\0\4IDAT", 8))
            : has_at(pixels, "IDAT") && has_at(pixels + 4, kZlibHeader) &&
                  has_at(file.size() - kAfterLastBlock - kLastDeflateBlock.size(), kLastDeflateBlock);
    return is_ours ? file.substr(kTextChunk + 8, length) : std::string_view();
}

} // namespace snug::tool
