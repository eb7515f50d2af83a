// The compressed formats that a GPU samples directly.
#pragma once

#include "imaging/encoders.h"

namespace snug::tool {

// For one thread at a time. It stores the blocks of some rows, from the left and from the top.
using BlockCompressor = std::function<void(const Image &rows, std::span<uint8_t> out)>;

enum class BlockKind { kAstc, kBc1, kBc3 };

struct BlockFormat {
    std::string_view name; // for --compress
    BlockKind kind;
    int32_t side; // of a block, in texels
    size_t bytes;
    // Of the format without sRGB. That with it has the next number in both.
    uint32_t vulkan_number, dxgi_number;
    // Null if this build lacks the library.
    BlockCompressor (*make_compressor)(const Encoding &encoding);

    size_t bytes_for(Size size) const {
        return size_t((size.w + side - 1) / side) * size_t((size.h + side - 1) / side) * bytes;
    }
};

std::span<const BlockFormat *const> block_formats();

BlockCompressor make_astc_compressor(const Encoding &encoding);
BlockCompressor make_bc_compressor(const Encoding &encoding);

// The page, and with mipmaps all its halvings down to one texel: several engines take no shorter chain.
std::vector<std::string> compress_levels(WholePage &page);

inline void append_words(std::string &bytes, std::initializer_list<size_t> words) {
    for (const size_t word : words)
        bytes += {char(word), char(word >> 8), char(word >> 16), char(word >> 24)};
}

} // namespace snug::tool
