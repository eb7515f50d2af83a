// An image file as a viewer shows it: upright, and in sRGB. Both functions throw an Error that names the file
// and the cause.
#pragma once

#include "image/image.h"
#include "support/files.h"

namespace snug::tool {

// From the header. Finds a file that is cut short, but not damage among its pixels.
Size measure_photo(const fs::path &path);

// The part `crop`, resized. `size` is what `measure_photo` gave. If `may_reduce`, a JPEG is decoded no larger
// than the result needs.
Image load_photo(const fs::path &path, Size size, Rect crop, Size to, bool may_reduce);

} // namespace snug::tool
