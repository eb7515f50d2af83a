// Colours as people type them.
#pragma once

#include "imaging/image.h"

#include <string>

namespace snug::tool {

// Opaque, or all zero for "transparent". Throws a UsageError.
Pixel parse_colour(const std::string &text);
std::string print_colour(Pixel colour);

} // namespace snug::tool
