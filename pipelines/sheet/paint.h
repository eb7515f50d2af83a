// From the places of regions to patches on pages, with their extruded edges and bled colour.
#pragma once

#include "pipelines/pages/compose.h"
#include "pipelines/sheet/arrange.h"
#include "pipelines/sheet/planes.h"

namespace snug::tool {

// A patch's image has the number of its slot. All that it is given must outlive it.
class Painter {
  public:
    // `turn` is that of a rotated region.
    Painter(std::span<const Region> regions, const Arrangement &arrangement, const Cells &cells, Turn turn,
            const Plane &plane)
        : regions_(regions), arrangement_(arrangement), cells_(cells), turn_(turn), plane_(plane) {}

    // It needs no pixels.
    std::vector<PagePlan> plan_pages(const OutputNames &names) const;
    // Sets the flag of each region that lies in a band that is not done.
    void note_regions_to_draw(std::span<const PagePlan> pages, std::vector<bool> &is_drawn) const;
    // For compose_pages, from the `pixels` of those regions.
    std::vector<SharedImage> paint_patches(std::span<const PagePlan> pages, std::vector<SharedImage> pixels,
                                           const Context &context) const;

  private:
    const Region &region_of(size_t slot) const { return regions_[arrangement_.slots.slots[slot].region]; }
    bool bleeds(size_t slot) const { return plane_.bleeds && !region_of(slot).keeps_colour; }
    bool has_margin(size_t slot) const { return region_of(slot).extrude > 0 || bleeds(slot); }
    int32_t reach() const;
    std::vector<size_t> slots_to_draw(std::span<const PagePlan> pages) const;
    Patch patch_of(size_t slot) const;
    Image with_margin(size_t slot, const Image &pixels) const;

    std::span<const Region> regions_;
    const Arrangement &arrangement_;
    const Cells &cells_;
    Turn turn_;
    const Plane &plane_;
};

} // namespace snug::tool
