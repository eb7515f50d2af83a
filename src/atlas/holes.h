#pragma once

#include "base/buffer.h"
#include "base/geometry.h"
#include "base/sort.h"

#include <optional>

namespace snug::detail {

struct LayerRect {
    Rect rect;
    uint8_t layer;
};

// Cuts what some rectangles leave free into strips that are as wide as they can be. It keeps its memory, so
// that it can run where none may be taken.
class HoleFinder {
  public:
    explicit HoleFinder(const snug_allocator &allocator)
        : taken_(allocator), holes_(allocator), edges_(allocator), stretches_(allocator) {}

    [[nodiscard]] bool reserve(size_t most_taken, Size size, int32_t layers);

    // An empty list for the caller to fill and pass to `find`.
    List<LayerRect> start() { return List<LayerRect>(taken_.span()); }
    // Nothing if rectangles overlap or leave `size`. A layer on which nothing is taken gives no hole.
    std::optional<std::span<const LayerRect>> find(std::span<const LayerRect> taken, Size size);

    // What `find` gave, after `reserve` may have moved it.
    std::span<const LayerRect> last_holes(size_t count) { return holes_.span().first(count); }

    struct Stretch {
        int32_t left, right, top;
    };

  private:
    Buffer<LayerRect> taken_;
    Buffer<LayerRect> holes_;
    Buffer<Keyed> edges_;
    Buffer<Stretch> stretches_;
};

} // namespace snug::detail
