// Compresses a PNG's rows. Repeats in sprites start and end with a pixel, so this looks at a quarter of the
// places that a general compressor does. It also makes parts of a stream, which libdeflate cannot.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace snug::tool {

// Each row is a filter's number and then four bytes a pixel. Any number of these parts, followed by
// kLastDeflateBlock, make one raw DEFLATE stream.
std::string deflate_rows(std::span<const uint8_t> rows, size_t row_bytes);

constexpr std::string_view kLastDeflateBlock("\x03\0", 2); // final, with fixed codes, and empty

} // namespace snug::tool
