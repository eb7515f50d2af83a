// Tight packing leaves its waste on the last page and along two edges. These steps share it out. Each does
// nothing if memory runs out.
#pragma once

#include "mosaic/spaces.h"

namespace snug::detail::mosaic {

// Moves photos, at `sizes`, from fuller pages to the emptiest ones.
void level_pages(Job &job, std::span<const Size> sizes, Spaces &spaces, Arena &arena);

// Gives each row and column of photos even spaces between them and at both ends.
void spread_out(Job &job, Arena &arena);

} // namespace snug::detail::mosaic
