#pragma once

#include "imaging/image.h"

#include <string>
#include <string_view>

namespace snug::tool {

constexpr int32_t kLongestJpegSide = 65500;

// Alpha is dropped. From a quality of 90, colour keeps its full resolution.
std::string encode_jpeg(const Image &image, int quality, std::string_view comment);

} // namespace snug::tool
