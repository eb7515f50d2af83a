#pragma once

#include "image/image.h"

#include <optional>

namespace snug::tool {

// The smallest rectangle around all that is not fully transparent.
std::optional<Rect> visible_part(const Image &image);

// Colour under alpha 0 is dropped: it would keep equal sprites apart, and it compresses badly.
Image cut_out(const Image &image, Rect part);

bool have_equal_pixels(const Image &a, const Image &b);
uint64_t hash_of(const Image &image);

// Copies `source`, turned clockwise if asked, with its top left corner at (x, y). Rows that fall above or
// below `target` are left out.
void blit(const Image &source, bool turned, int32_t x, int32_t y, Image &target);

} // namespace snug::tool
