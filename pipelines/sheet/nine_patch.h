// Android's nine-patch images. Black lines in a frame of one pixel mark what stretches (top and left) and
// where content goes (bottom and right).
#pragma once

#include "imaging/image.h"
#include "pipelines/sheet/atlas.h"

namespace snug::tool {

bool has_nine_patch_name(std::string_view name);

// Measured within the frame. Nothing if the image has no such frame.
std::optional<NineSlice> read_nine_patch_marks(const Image &image);

} // namespace snug::tool
