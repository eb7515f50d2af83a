#pragma once

#include "mosaic/job.h"
#include "pack/fill/free_rects.h"

namespace snug::detail::mosaic {

// The free spaces of one page, compared by the job's cost. Sizes and places are without the gap.
class Spaces {
  public:
    Spaces(const Job &job, size_t most_photos, Arena &arena);

    void clear();
    void occupy(Rect place);
    // A space that takes the photo as it is comes before any that it must shrink into.
    std::optional<Rect> find(Size photo, int32_t tolerance) const;

  private:
    const Job &job_;
    FreeRects free_;
};

} // namespace snug::detail::mosaic
