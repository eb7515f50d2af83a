// Only the pages being drawn are in memory. Most JPEGs are resized as they are decoded; progressive and CMYK
// ones, and other formats, are held whole, one per thread.
#pragma once

#include "pipelines/collage/collage.h"

namespace snug::tool {

// Decodes each photo once, gives each finished page to `sink`, and returns which those are. A photo that
// cannot be decoded moves from its page to `skipped`, and that page is not finished.
std::vector<bool> draw_pages(std::span<CollagePage> pages, const CollageSettings &settings,
                             const Reader &reader, Sink &sink, std::vector<SkippedFile> &skipped,
                             const Context &context);

} // namespace snug::tool
