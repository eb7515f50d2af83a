// A margin that continues the photos: all of them together are stretched over the screen, blurred, and dimmed
// so that their edges stay clear. It is all in integers, so the bytes are the same on every CPU.
#pragma once

#include "pipelines/collage/photos.h"
#include "pipelines/collage/settings.h"

namespace snug::tool {

// `page` has the photos drawn on its background, which stays in the border and in a gap around each photo.
void blur_margins(Image &page, std::span<const Photo> photos, const CollageSettings &settings);

} // namespace snug::tool
