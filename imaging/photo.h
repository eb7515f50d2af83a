// An image as a viewer shows it: upright, and in sRGB. Both functions throw an Error that names the file and
// the cause.
#pragma once

#include "imaging/image.h"
#include "support/stream.h"

namespace snug::tool {

// From the header. Finds a file that is cut short, but not damage among its pixels.
Size measure_photo(std::unique_ptr<Stream> source);

// The part `crop`, resized. `size` is what `measure_photo` gave. If `may_reduce`, a JPEG is decoded no larger
// than the result needs.
Image load_photo(std::unique_ptr<Stream> source, Size size, Rect crop, Size to, bool may_reduce);

} // namespace snug::tool
