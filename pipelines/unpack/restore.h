#pragma once

#include "imaging/image.h"
#include "pipelines/pages/named_buffer.h"
#include "pipelines/unpack/contents.h"

namespace snug::tool::unpack {

// A PNG, sealed with this mark, of the sprite at its source size, at least 1x1, upright and
// with straight alpha. The frame's region must lie on the page.
NamedBuffer restore_sprite(const Image &page, const Frame &frame, bool premultiplied, std::string_view mark);

// Whether the frame is whole on the page, with a clear margin.
bool has_stored_margin(const Image &page, const Frame &frame);

} // namespace snug::tool::unpack
