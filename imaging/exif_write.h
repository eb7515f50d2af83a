// EXIF for ImageTags, from the types of image that hold these facts in another way.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace snug::tool {

// The dates are DateTime and DateTimeOriginal, such as "2024:05:17 09:30:00". Any other text is left out.
std::string make_exif(uint16_t orientation, std::string_view date_changed, std::string_view date_taken);

// For pixels that have been turned already.
std::string with_upright_orientation(std::string exif);

} // namespace snug::tool
