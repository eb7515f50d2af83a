#pragma once

#include "mosaic/job.h"
#include "mosaic/slicing.h"

namespace snug::detail::mosaic {

// Turns one page's tree into the tiles of its photos, in whole pixels. What mismatch the search has left is
// shared among the photos as a crop, or becomes a margin.
Failure write_tiles(std::span<Slice> tree, int32_t page, const Job &job, Arena &arena);

} // namespace snug::detail::mosaic
