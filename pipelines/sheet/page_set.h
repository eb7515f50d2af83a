// The pages of one plane at one scale, from their plans to their bytes.
#pragma once

#include "pipelines/sheet/cache.h"
#include "pipelines/sheet/paint.h"

namespace snug::tool {

class PageSet {
  public:
    // `names` are those of the plane. All else must outlive this.
    PageSet(const Plane &plane, OutputNames names, const Painter &painter);

    const Plane &plane() const { return plane_; }
    const OutputNames &names() const { return names_; }

    // Takes what it can from the files of the last build, which `before` describes.
    void reuse(std::span<const StoredPage> before, const Reader &earlier, const SheetCache &cache,
               const Context &context);
    // Sets the flag of each region whose pixels are still needed.
    void note_regions_to_draw(std::vector<bool> &is_drawn) const {
        painter_.note_regions_to_draw(plans_, is_drawn);
    }
    void encode(std::vector<SharedImage> pixels, const Context &context);
    // For the state file and the cache.
    void remember(SheetCache &cache, const Context &context);

    std::vector<PageImage> &images() { return images_; }
    const std::vector<StoredPage> &stored() const { return stored_; }

  private:
    const Plane &plane_;
    OutputNames names_;
    Painter painter_;
    std::vector<PagePlan> plans_;
    std::vector<PageImage> images_;
    std::vector<StoredPage> stored_;
};

} // namespace snug::tool
