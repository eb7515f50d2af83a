// Sprites that were packed as meshes. Their rectangles overlap, so each holds parts of its neighbours.
#pragma once

#include "imaging/image.h"

#include <array>
#include <vector>

namespace snug::tool::unpack {

class Mesh {
  public:
    // `coordinates` are x, y, x, y and so on, on the page. Each three `indexes` name a triangle's corners
    // among those points.
    Mesh(const std::vector<int32_t> &coordinates, const std::vector<int32_t> &indexes);

    // The most pixels that clear_outside visits.
    int64_t work() const { return work_; }
    // `image` is the page's `region`. Keeps the pixels whose centres lie in a triangle.
    void clear_outside(Rect region, Image &image) const;

  private:
    struct Triangle {
        std::array<int32_t, 3> x, y;

        Rect box() const;
        bool holds_centre_of(int64_t column, int64_t row) const;
    };

    std::vector<Triangle> triangles_;
    int64_t work_ = 0;
};

} // namespace snug::tool::unpack
