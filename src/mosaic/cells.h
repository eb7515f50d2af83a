#pragma once

#include "mosaic/job.h"
#include "mosaic/slicing.h"

namespace snug::detail::mosaic {

// Turns the tree of one screen, or of a page that has none, into the tiles of its photos, in whole pixels and
// within the size limits. What mismatch the search has left is shared among the photos as a crop, or becomes
// a margin.
Failure write_tiles(std::span<Slice> tree, Rect screen, int32_t page, const Job &job, Arena &arena);

} // namespace snug::detail::mosaic
