#pragma once

#include "image/image.h"
#include "support/files.h"

namespace snug::tool {

// Any valid PNG, as its stored samples: gamma and colour profiles are not applied, as engines do not.
Image read_png(const fs::path &path);

// The text of the file's tEXt chunk with this keyword, if it comes before the pixels. Empty if there is none,
// or if the file is no readable PNG.
std::string read_png_text(const fs::path &path, std::string_view keyword);

} // namespace snug::tool
