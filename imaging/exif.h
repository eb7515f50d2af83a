// The little of EXIF that we need. libexif is under the LGPL, which would bind whoever ships the static
// builds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace snug::tool {

constexpr std::string_view kExifPrefix("Exif\0\0", 6); // what a JPEG has before the TIFF header

// A SHORT of the first directory. Nothing if it is missing, or the data is damaged.
std::optional<uint16_t> exif_short(std::string_view exif, uint16_t tag);

// When the picture was taken, by the camera's clock, as "2024:07:31 18:05:09" and perhaps ".25". Such texts
// sort by time. Failing that, when it was scanned, or last saved. Empty if there is no such date.
std::string exif_date(std::string_view exif);

} // namespace snug::tool
