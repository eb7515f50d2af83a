// Resizing with a Catmull-Rom filter that widens as the image shrinks, so that fine detail does not alias.
// It works on premultiplied alpha, and in integers, so the bytes are the same on every CPU. Opaque images
// stay opaque, and alpha stays 0 where nothing is visible within two pixels of the coarser image.
#pragma once

#include "image/image.h"

namespace snug::tool {

Image resample(const Image &image, Size to);

// Only `part`, which is measured in units of 1 / `units_per_pixel` of a pixel.
Image resample(const Image &image, Rect part, int32_t units_per_pixel, Size to);

} // namespace snug::tool
