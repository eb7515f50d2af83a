#include "image/deflate.h"

#include <libdeflate.h>
#include <zlib.h>

#include <memory>
#include <new>
#include <vector>

namespace snug::tool {
namespace {

struct BitRange {
    size_t begin, end;
};

// libdeflate makes only whole streams and does not tell where their blocks lie. zlib's decoder does: with
// Z_BLOCK it stops after each, and data_type then gives the bits that it read ahead.
BitRange find_last_block(std::string &stream) {
    constexpr int kAtBlockEnd = 128;
    constexpr int kInLastBlock = 64;
    constexpr int kUnusedBits = 63;
    std::vector<Bytef> discarded(size_t{1} << 18);
    z_stream decoder{};
    decoder.next_in = reinterpret_cast<Bytef *>(stream.data());
    decoder.avail_in = uInt(stream.size());
    if (inflateInit2(&decoder, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_streamp)> owner(&decoder, inflateEnd);
    for (size_t begin = 0;;) {
        decoder.next_out = discarded.data();
        decoder.avail_out = uInt(discarded.size());
        if (inflate(&decoder, Z_BLOCK) != Z_OK)
            throw std::bad_alloc(); // the stream is our own, so it is valid
        if ((decoder.data_type & kAtBlockEnd) == 0) continue;
        const size_t position = 8 * decoder.total_in - size_t(decoder.data_type & kUnusedBits);
        if ((decoder.data_type & kInLastBlock) != 0) return {begin, position};
        begin = position;
    }
}

} // namespace

std::string deflate_whole(std::span<const uint8_t> bytes, int level) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor *)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    std::string stream(libdeflate_deflate_compress_bound(compressor.get(), bytes.size()), '\0');
    stream.resize(libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), stream.data(),
                                              stream.size()));
    return stream;
}

std::string deflate_part(std::span<const uint8_t> bytes, int level) {
    std::string stream = deflate_whole(bytes, level);
    const BitRange last = find_last_block(stream);
    const auto keep_bits = [&](size_t byte, unsigned mask) {
        stream[byte] = char(uint8_t(stream[byte]) & mask);
    };
    keep_bits(last.begin / 8, ~(1U << last.begin % 8)); // a block's first bit says that it is the last
    // An empty stored block pads to a byte boundary: three zero bits, then its length and that inverted.
    stream.resize((last.end + 3 + 7) / 8);
    keep_bits(last.end / 8, (1U << last.end % 8) - 1);
    stream.append("\0\0\xff\xff", 4);
    stream.shrink_to_fit();
    return stream;
}

} // namespace snug::tool
