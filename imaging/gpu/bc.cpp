#include "imaging/gpu/block_format.h"

#include <squish.h>

#include <algorithm>
#include <array>

namespace snug::tool {
namespace {

constexpr int32_t kBcSide = 4;

void compress_bc_block(const Image &rows, int32_t left, int flags, bool weighs_by_alpha, uint8_t *out) {
    std::array<Pixel, 16> block{};
    int present = 0;
    for (int32_t y = 0; y < rows.size().h; ++y)
        for (int32_t x = 0; x < std::min(kBcSide, rows.size().w - left); ++x) {
            const int32_t at = y * kBcSide + x, column = left + x;
            block[size_t(at)] = rows.row(y)[size_t(column)];
            present |= 1 << at;
        }
    // Colour that is only bled is not worth the slow search.
    if (weighs_by_alpha) {
        const bool is_clear = std::ranges::all_of(block, [](Pixel pixel) { return pixel.a == 0; });
        flags |= is_clear ? squish::kColourRangeFit : squish::kWeightColourByAlpha;
    }
    squish::CompressMasked(&block[0].r, present, out, flags);
}

} // namespace

BlockCompressor make_bc_compressor(const Encoding &encoding) {
    return [&encoding](const Image &rows, std::span<uint8_t> out) {
        const BlockFormat &format = *encoding.blocks;
        for (int32_t left = 0; left < rows.size().w; left += kBcSide)
            compress_bc_block(rows, left, format.kind == BlockKind::kBc1 ? squish::kDxt1 : squish::kDxt5,
                              encoding.channels == Channels::kBled, &out[format.bytes_for({left, 1})]);
    };
}

} // namespace snug::tool
