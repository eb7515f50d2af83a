// Prefix codes as DEFLATE wants them (RFC 1951, 3.2.2).
#pragma once

#include <cstdint>
#include <span>

namespace snug::tool {

struct PrefixCode {
    uint16_t bits; // the first to be sent is the lowest
    uint8_t length;
};

// A complete code with none longer than `longest`. A symbol that never occurs gets length 0.
void make_prefix_codes(std::span<const uint32_t> counts, int longest, std::span<PrefixCode> codes);

} // namespace snug::tool
