#include "imaging/deflate_blocks.h"

#include "imaging/huffman.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace snug::tool {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr uint32_t kEndOfBlock = 256;
constexpr uint32_t kSymbols = kFirstDistanceSymbol + 30;
constexpr size_t kMaxHeaderBytes = 512;

// Stores eight bytes at a time, so it needs that much room past the end.
struct BitCursor {
    // At most 56 bits between flushes.
    void add(uint64_t value, uint32_t length) {
        bits |= value << count;
        count += length;
    }
    void flush() {
        std::memcpy(at, &bits, sizeof(bits));
        at += count / 8;
        bits >>= count & ~7U;
        count %= 8;
    }
    void put(uint64_t value, uint32_t length) {
        add(value, length);
        flush();
    }

    char *at;
    uint64_t bits;
    uint32_t count;
};

constexpr uint32_t extra_bits_of(uint32_t symbol) {
    if (symbol >= kFirstDistanceSymbol) return std::max((symbol - kFirstDistanceSymbol) / 2, 1U) - 1;
    const bool is_ranged = symbol >= kFirstLengthSymbol && symbol != kLengthTokens[kLongestCopy];
    return is_ranged ? std::max((symbol - kFirstLengthSymbol) / 4, 1U) - 1 : 0;
}

// The codes' lengths are themselves coded, with two more symbols for runs of zeros (3.2.7).
void put_header(std::span<const PrefixCode> codes, BitCursor &out) {
    struct Entry {
        uint32_t symbol, extra, extra_bits;
    };
    constexpr std::array<uint8_t, 19> kOrder{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                             11, 4,  12, 3, 13, 2, 14, 1, 15};
    std::vector<Entry> entries;
    std::array<uint32_t, kOrder.size()> counts{};
    for (size_t i = 0; i < codes.size();) {
        uint32_t zeros = 0;
        while (zeros < 138 && i + zeros < codes.size() && codes[i + zeros].length == 0) ++zeros;
        entries.push_back(zeros >= 11  ? Entry{18, zeros - 11, 7}
                          : zeros >= 3 ? Entry{17, zeros - 3, 3}
                                       : Entry{codes[i].length, 0, 0});
        ++counts[entries.back().symbol];
        i += zeros >= 3 ? zeros : 1;
    }
    std::array<PrefixCode, kOrder.size()> own{};
    make_prefix_codes(counts, 7, own);

    out.put(0b100, 3); // not the last, and with its own codes
    out.put(kFirstDistanceSymbol - 257, 5);
    out.put(kSymbols - kFirstDistanceSymbol - 1, 5);
    out.put(kOrder.size() - 4, 4);
    for (const uint8_t symbol : kOrder) out.put(own[symbol].length, 3);
    for (const Entry &entry : entries) {
        out.add(own[entry.symbol].bits, own[entry.symbol].length);
        out.put(entry.extra, entry.extra_bits);
    }
}

void put_tokens(std::span<const Token> tokens, std::span<const PrefixCode> codes, BitCursor &cursor) {
    struct Spelling {
        uint32_t bits, extra_factor, length;
    };
    std::array<Spelling, kSymbols> spellings{};
    for (uint32_t symbol = 0; symbol < kSymbols; ++symbol)
        spellings[symbol] = {codes[symbol].bits, 1U << codes[symbol].length,
                             codes[symbol].length + extra_bits_of(symbol)};
    BitCursor out = cursor; // a local stays in registers
    const auto add = [&](Token token) {
        const Spelling &spelling = spellings[uint16_t(token)];
        out.add(spelling.bits + (token >> 16) * spelling.extra_factor, spelling.length);
    };
    for (size_t i = 0; i + 1 < tokens.size(); i += 2) {
        add(tokens[i]);
        add(tokens[i + 1]);
        out.flush();
    }
    if (tokens.size() % 2 != 0) add(tokens.back());
    add(kEndOfBlock);
    out.flush();
    cursor = out;
}

} // namespace

void DeflateBlocks::add_block(std::span<const Token> tokens) {
    std::array<uint32_t, kSymbols> counts{};
    for (const Token token : tokens) ++counts[uint16_t(token)];
    counts[kEndOfBlock] = 1;
    std::array<PrefixCode, kSymbols> codes{};
    make_prefix_codes(std::span(counts).first(kFirstDistanceSymbol), 15,
                      std::span(codes).first(kFirstDistanceSymbol));
    make_prefix_codes(std::span(counts).subspan(kFirstDistanceSymbol), 15,
                      std::span(codes).subspan(kFirstDistanceSymbol));
    size_t bits = 0;
    for (uint32_t symbol = 0; symbol < kSymbols; ++symbol)
        bits += size_t{counts[symbol]} * (codes[symbol].length + extra_bits_of(symbol));

    const size_t start = bytes_.size();
    bytes_.resize(start + kMaxHeaderBytes + bits / 8);
    BitCursor out{&bytes_[start], pending_, pending_count_};
    put_header(codes, out);
    put_tokens(tokens, codes, out);
    bytes_.resize(size_t(out.at - bytes_.data()));
    pending_ = out.bits;
    pending_count_ = out.count;
}

// An empty stored block pads: three zero bits, then from the next byte its length and that inverted.
std::string DeflateBlocks::finish() {
    bytes_.push_back(char(pending_));
    if (pending_count_ + 3 > 8) bytes_.push_back(0);
    bytes_.append("\0\0\xff\xff", 4);
    bytes_.shrink_to_fit();
    return std::move(bytes_);
}

} // namespace snug::tool
