#pragma once

#include "image/image.h"
#include "unpack/contents.h"

namespace snug::tool::unpack {

// The bytes of a PNG of the sprite at its source size, at least 1x1, upright and with straight alpha. The
// frame's region must lie on the page.
std::string restore_sprite(const Image &page, const Frame &frame, bool premultiplied);

} // namespace snug::tool::unpack
