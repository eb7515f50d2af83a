#pragma once

#include <libdeflate.h>

#include <string>
#include <string_view>

namespace snug::tool {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";
constexpr size_t kChunkOverhead = 12; // length, type and checksum

inline std::string big_endian(uint32_t value) {
    return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

inline uint32_t number_at(std::string_view bytes, size_t at, size_t length = 4) {
    uint32_t value = 0;
    for (const char byte : bytes.substr(at, length)) value = value << 8 | uint8_t(byte);
    return value;
}

inline void append_chunk(std::string &png, std::string_view type, std::string_view data) {
    png += big_endian(uint32_t(data.size()));
    const size_t start = png.size();
    png += type;
    png += data;
    png += big_endian(libdeflate_crc32(0, &png[start], png.size() - start));
}

} // namespace snug::tool
