#pragma once

#include "pipelines/collage/photos.h"

namespace snug::tool {

// Gives one `subject` to the files that have the same bytes, and to those with the same EXIF date and shape:
// a resized or retouched copy keeps both. It reads only undated files whose lengths are equal.
void find_copies(std::span<Photo> photos, const Reader &reader, const Context &context);

// Whether neither their shapes nor their dates tell them apart.
bool may_be_one_photo(const Photo &a, const Photo &b);

} // namespace snug::tool
