// Raw DEFLATE (RFC 1951) through libdeflate, in parts that can be laid end to end.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace snug::tool {

std::string deflate_whole(std::span<const uint8_t> bytes, int level);

// Any number of these, followed by kLastDeflateBlock, make one stream.
std::string deflate_part(std::span<const uint8_t> bytes, int level);

constexpr std::string_view kLastDeflateBlock("\x03\0", 2); // final, with fixed codes, and empty

} // namespace snug::tool
