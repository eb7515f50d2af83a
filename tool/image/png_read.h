#pragma once

#include "support/files.h"

namespace snug::tool {

// The text of the file's tEXt chunk with this keyword, if it comes before the pixels. Empty if there is none,
// or if the file is no readable PNG.
std::string read_png_text(const fs::path &path, std::string_view keyword);

} // namespace snug::tool
