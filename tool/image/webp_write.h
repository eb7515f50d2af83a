#pragma once

#include "image/image.h"

#include <string>
#include <string_view>

namespace snug::tool {

constexpr int32_t kMaxWebpSide = 16383;

// Lossless, also under alpha 0, with one chunk of our own. Its tag has four letters.
std::string encode_webp(const Image &image, const char *tag, std::string_view text);

} // namespace snug::tool
