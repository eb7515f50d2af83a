// The bits of DEFLATE (RFC 1951): literals and copies in, blocks with codes of their own out.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>

namespace snug::tool {

// A symbol in the low half, and its extra bits in the high one. Distances follow the literals and lengths in
// one alphabet, so that writing needs no branch.
using Token = uint32_t;

constexpr uint32_t kFirstLengthSymbol = 257;
constexpr uint32_t kFirstDistanceSymbol = 286;
constexpr uint32_t kShortestCopy = 3;
constexpr uint32_t kLongestCopy = 258;
constexpr uint32_t kFarthestCopy = 32768;

// Lengths have four symbols to a doubling, and distances two.
constexpr Token ranged_token(uint32_t first_symbol, uint32_t log_per_doubling, uint32_t value) {
    const uint32_t extra = uint32_t(std::bit_width(value | 1U << log_per_doubling)) - 1 - log_per_doubling;
    return (first_symbol + (extra << log_per_doubling) + (value >> extra)) | (value & ((1U << extra) - 1))
                                                                                 << 16;
}

inline constexpr std::array<Token, kLongestCopy + 1> kLengthTokens = [] {
    std::array<Token, kLongestCopy + 1> tokens{};
    for (uint32_t length = kShortestCopy; length < kLongestCopy; ++length)
        tokens[length] = ranged_token(kFirstLengthSymbol, 2, length - kShortestCopy);
    tokens[kLongestCopy] = kFirstDistanceSymbol - 1;
    return tokens;
}();

constexpr Token distance_token(uint32_t distance) {
    return ranged_token(kFirstDistanceSymbol, 1, distance - 1);
}

class DeflateBlocks {
  public:
    void add_block(std::span<const Token> tokens);
    // No block is marked as the last, and the end is on a byte boundary.
    std::string finish();

  private:
    std::string bytes_;
    uint64_t pending_ = 0; // the bits of an unfinished byte
    uint32_t pending_count_ = 0;
};

} // namespace snug::tool
