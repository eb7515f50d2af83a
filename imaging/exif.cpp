// TIFF 6.0, section 2: a header gives the byte order and the place of a directory, which is a count and then
// entries of a tag, a type, a count and a value.
#include "imaging/exif.h"

namespace snug::tool {

std::optional<uint16_t> exif_short(std::string_view exif, uint16_t tag) {
    using namespace std::string_view_literals;
    constexpr uint32_t kShortType = 3;
    constexpr uint64_t kEntryBytes = 12;
    // Some writers of WebP have left the prefix in.
    if (exif.starts_with(kExifPrefix)) exif.remove_prefix(kExifPrefix.size());
    const bool is_big_endian = exif.starts_with("MM\0*"sv);
    if (!is_big_endian && !exif.starts_with("II*\0"sv)) return std::nullopt;
    const auto number = [&](uint64_t at, size_t bytes) {
        uint32_t value = 0;
        for (size_t i = 0; i < bytes && at + bytes <= exif.size(); ++i)
            value = value << 8 | uint8_t(exif[size_t(at) + (is_big_endian ? i : bytes - 1 - i)]);
        return value;
    };
    const uint64_t directory = number(4, 4);
    uint64_t entry = directory + 2;
    for (uint32_t left = number(directory, 2); left > 0 && entry + kEntryBytes <= exif.size(); --left) {
        if (number(entry, 2) == tag && number(entry + 2, 2) == kShortType && number(entry + 4, 4) == 1)
            return uint16_t(number(entry + 8, 2));
        entry += kEntryBytes;
    }
    return std::nullopt;
}

} // namespace snug::tool
