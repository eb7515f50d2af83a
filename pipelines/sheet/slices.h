// What a file's slices mean for a sheet. A nine-slice that covers less than the canvas is a sprite of its
// own. The other slices give the whole frame its borders and its pivot.
#pragma once

#include "imaging/annotations.h"
#include "pipelines/sheet/atlas.h"

namespace snug::tool {

struct SlicedPart {
    std::string name; // fit for a file; empty for the whole frame
    Rect bounds;
    std::optional<NineSlice> nine_slice{};
    std::optional<Pivot> pivot{};
    std::optional<size_t> cell{}; // its number among the parts that every frame has
};

class Slicer {
  public:
    // Throws an Error with `path` if the parts are over the limit of pixels.
    Slicer(std::vector<Slice> slices, Size canvas, size_t frame_count, const std::string &path);

    // The whole frame comes first.
    std::vector<SlicedPart> parts_of(size_t frame) const;

  private:
    struct OwnSprite {
        Slice slice;
        std::optional<size_t> cell;
    };

    Size canvas_;
    std::vector<Slice> of_frame_; // in the order in which they count
    std::vector<OwnSprite> own_sprites_;
};

} // namespace snug::tool
