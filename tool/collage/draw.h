// Only the pages being drawn are in memory. Most JPEGs are resized as they are decoded; progressive and CMYK
// ones, and other formats, are held whole, one per thread.
#pragma once

#include "collage/page_files.h"

namespace snug::tool {

// Decodes each photo once, and gives each finished page to `files`. Only the pages that threads are working
// on are in memory. A photo that cannot be decoded moves from its page to `skipped`, and that page is not
// written.
void draw_pages(std::span<CollagePage> pages, const CollageJob &job, PageFiles &files,
                std::vector<SkippedFile> &skipped, const Workers &workers);

} // namespace snug::tool
