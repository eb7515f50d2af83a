#pragma once

#include "image/image.h"
#include "support/files.h"

namespace snug::tool {

constexpr int32_t kMostWebpSide = 16383;

// Lossless, also under alpha 0, with one chunk of our own. Its tag has four letters.
std::string encode_webp(const Image &image, const char *tag, std::string_view text);

// That chunk's text. Empty if there is none, or if the file is no readable WebP.
std::string read_webp_text(const fs::path &path, const char *tag);

} // namespace snug::tool
