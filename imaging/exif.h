// The little of EXIF that we need. libexif is under the LGPL, which would bind whoever ships the static
// builds.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace snug::tool {

constexpr std::string_view kExifPrefix("Exif\0\0", 6); // what a JPEG has before the TIFF header

// A SHORT of the first directory. Nothing if it is missing, or the data is damaged.
std::optional<uint16_t> exif_short(std::string_view exif, uint16_t tag);

} // namespace snug::tool
