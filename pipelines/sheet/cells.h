// The packer places cells: a region with its extruded edge, rounded up to whole texels of the last mip level,
// or to whole blocks of it in a GPU texture. It counts in those units, so no layout can break their
// alignment. A block's texels disturb each other, so there a cell also holds its half of the gap.
#pragma once

#include "pipelines/sheet/sprites.h"

namespace snug::tool {

class Cells {
  public:
    // Throws if the page rules and the unit contradict each other. `blocks` may be null.
    Cells(PackOptions in_pixels, int32_t mip_levels, const BlockFormat *blocks);

    int32_t unit() const { return unit_; } // in pixels
    const PackOptions &packing() const { return packing_; }
    // The most that a page holds, with a gap to the right of each cell and below it.
    Size page_room() const;
    int64_t page_area() const { return int64_t{page_room().w} * page_room().h; }

    Size size_of(const Region &region) const;
    Size size_with_gap(const Region &region) const;
    // Pixels from a cell's left or top edge to its region.
    int32_t inset(const Region &region) const {
        return in_whole_texels(std::max(region.extrude, region.tile_extrude)) + half_gap_;
    }

    // One fault for each file with a sprite that fits no page. `circumstance` goes before its cause.
    void find_oversize(const Sprites &sprites, std::string_view circumstance, bool offers_rotation,
                       std::vector<std::string> &faults) const;

  private:
    int32_t units_for(int32_t pixels) const { return (pixels + unit_ - 1) / unit_; }
    int32_t in_whole_texels(int32_t pixels) const { return (pixels + texel_ - 1) / texel_ * texel_; }
    PackOptions packing_in_pixels() const;

    int32_t texel_, unit_, half_gap_ = 0;
    PackOptions packing_;
};

} // namespace snug::tool
