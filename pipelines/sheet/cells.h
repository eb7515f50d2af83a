// The packer places cells: a region with its extruded edge, rounded up to whole texels of the last mip level.
// It counts in those texels, so no layout can break their alignment.
#pragma once

#include "pipelines/sheet/sprites.h"

namespace snug::tool {

class Cells {
  public:
    // Throws if the page rules and the mip levels contradict each other.
    Cells(PackOptions in_pixels, int32_t mip_levels);

    int32_t unit() const { return unit_; } // in pixels
    const PackOptions &packing() const { return packing_; }
    // The most that a page holds, with a gap to the right of each cell and below it.
    Size page_room() const;
    int64_t page_area() const { return int64_t{page_room().w} * page_room().h; }

    Size size_of(const Region &region) const;
    Size size_with_gap(const Region &region) const;
    // Pixels from a cell's left or top edge to its region.
    int32_t inset(const Region &region) const { return units_for(region.extrude) * unit_; }

    // One fault for each file with a sprite that fits no page. `circumstance` goes before its cause.
    void find_oversize(const Sprites &sprites, std::string_view circumstance, bool offers_rotation,
                       std::vector<std::string> &faults) const;

  private:
    int32_t units_for(int32_t pixels) const { return (pixels + unit_ - 1) / unit_; }
    PackOptions packing_in_pixels() const;

    int32_t unit_;
    PackOptions packing_;
};

} // namespace snug::tool
