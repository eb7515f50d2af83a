// An image file as a viewer shows it: upright, and in sRGB. Both functions throw an Error that names the file
// and the cause.
#pragma once

#include "image/image.h"
#include "support/files.h"

namespace snug::tool {

// From the header. Finds a file that is cut short, but not damage among its pixels.
Size measure_photo(const fs::path &path);

// The part `crop`, resized. A JPEG is decoded no larger than that needs. `size` is what `measure_photo` gave.
Image load_photo(const fs::path &path, Size size, Rect crop, Size to);

} // namespace snug::tool
