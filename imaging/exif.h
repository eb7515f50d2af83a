// The little of EXIF that we need. libexif is under the LGPL, which would bind whoever ships the static
// builds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace snug::tool {

constexpr std::string_view kExifPrefix("Exif\0\0", 6); // what a JPEG has before the TIFF header

struct Exif {
    uint16_t orientation = 1; // from 1 to 8, if it is sound
    // When the picture was taken, by the camera's clock, as "2024:07:31 18:05:09" and perhaps ".25". Such
    // texts sort by time. Failing that, when it was scanned, or last saved. Empty if there is no such date.
    std::string date{};
};

// From the TIFF header on. What is missing or damaged keeps its default.
Exif read_exif(std::string_view block);

// In the form of `Exif::date`. Empty if the text is no date.
std::string tidy_exif_date(std::string_view text, std::string_view fraction = {});

} // namespace snug::tool
