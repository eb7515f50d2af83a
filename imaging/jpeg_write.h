#pragma once

#include "imaging/image.h"

#include <string>
#include <string_view>

namespace snug::tool {

constexpr int32_t kLongestJpegSide = 65500;
constexpr std::string_view kJpegMarkPrefix = "snugpack page "; // of the comment that holds a page's mark

// Alpha is dropped. From a quality of 90, colour keeps its full resolution. With a `dpi` of 0 the file
// states none.
std::string encode_jpeg(const Image &image, int quality, std::string_view comment, int32_t dpi = 0);

} // namespace snug::tool
