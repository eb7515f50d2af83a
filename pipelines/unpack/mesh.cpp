#include "pipelines/unpack/mesh.h"

#include "support/error.h"

namespace snug::tool::unpack {

// In half pixels, so that the centre is a whole number.
bool Mesh::Triangle::holds_centre_of(int64_t column, int64_t row) const {
    bool is_left_of_a_side = false, is_right_of_a_side = false;
    for (size_t from = 2, to = 0; to < 3; from = to++) {
        const int64_t side =
            (x[to] - x[from]) * (2 * (row - y[from]) + 1) - (y[to] - y[from]) * (2 * (column - x[from]) + 1);
        is_left_of_a_side |= side < 0;
        is_right_of_a_side |= side > 0;
    }
    return !(is_left_of_a_side && is_right_of_a_side);
}

Rect Mesh::Triangle::box() const {
    const auto [left, right] = std::ranges::minmax(x);
    const auto [top, bottom] = std::ranges::minmax(y);
    return {left, top, right - left, bottom - top};
}

Mesh::Mesh(const std::vector<int32_t> &coordinates, const std::vector<int32_t> &indexes) {
    if (indexes.size() % 3 != 0) throw Error("one of its triangles does not have three corners");
    triangles_.resize(indexes.size() / 3);
    for (size_t i = 0; i < indexes.size(); ++i) {
        const auto point = size_t(indexes[i]);
        if (point >= coordinates.size() / 2) throw Error("verticesUV has no point {}", indexes[i]);
        triangles_[i / 3].x[i % 3] = coordinates[2 * point];
        triangles_[i / 3].y[i % 3] = coordinates[2 * point + 1];
    }
    for (const Triangle &triangle : triangles_)
        work_ += 1 + std::min(int64_t{triangle.box().w} * triangle.box().h, kMaxPixels);
}

void Mesh::clear_outside(Rect region, Image &image) const {
    Image kept(image.size());
    for (const Triangle &triangle : triangles_) {
        const Rect box = triangle.box();
        const int32_t left = std::max(box.x - region.x, 0);
        const int32_t right = std::min(box.x + box.w - region.x, region.w);
        const int32_t bottom = std::min(box.y + box.h - region.y, region.h);
        for (int32_t y = std::max(box.y - region.y, 0); y < bottom && left < right; ++y)
            for (int32_t x = left; x < right; ++x)
                if (triangle.holds_centre_of(region.x + x, region.y + y))
                    kept.row(y)[size_t(x)] = image.row(y)[size_t(x)];
    }
    image = std::move(kept);
}

} // namespace snug::tool::unpack
