// Distances beyond half the range all look alike, so each edge visits only the pixels that near to it.
#include "pipelines/font/distance_field.h"

#include <cmath>

namespace snug::tool::font {
namespace {

// `edge` is in the grid's own coordinates: the centre of the pixel in column x of row y is (x, y).
void lower_squared_distances(const Edge &edge, double reach, int32_t width, std::vector<float> &grid) {
    const Point along = edge.along();
    const double per_length = 1 / along.dot(along);
    const auto first = int32_t(edge.left() - reach) + 1;
    const auto last = int32_t(edge.right() + reach);
    for (auto y = int32_t(edge.bottom() - reach) + 1; y <= int32_t(edge.top() + reach); ++y) {
        float *row = &grid[size_t(y) * size_t(width)];
        for (int32_t x = first; x <= last; ++x) {
            const Point offset = Point{double(x), double(y)} - edge.from;
            const Point away = offset - along * std::clamp(offset.dot(along) * per_length, 0.0, 1.0);
            row[x] = std::min(row[x], float(away.dot(away)));
        }
    }
}

} // namespace

PlacedMask blank_around(const std::vector<Edge> &edges, double reach) {
    const double margin = reach + 0.5;
    const auto left = int32_t(std::floor(std::ranges::min(edges, {}, &Edge::left).left() - margin));
    const auto right = int32_t(std::ceil(std::ranges::max(edges, {}, &Edge::right).right() + margin));
    const auto bottom = int32_t(std::floor(std::ranges::min(edges, {}, &Edge::bottom).bottom() - margin));
    const auto top = int32_t(std::ceil(std::ranges::max(edges, {}, &Edge::top).top() + margin));
    const Size size{right - left, top - bottom};
    return {{size, std::vector<uint8_t>(size_t(size.w) * size_t(size.h))}, left, top};
}

std::optional<PlacedMask> distance_field(FT_Outline &outline, int32_t range) {
    std::vector<Edge> edges = flatten(outline);
    if (edges.empty()) return PlacedMask{};
    const Shape shape(std::move(edges));
    const std::optional<std::vector<Edge>> boundary = shape.boundary();
    if (!boundary) return std::nullopt;
    if (boundary->empty()) return PlacedMask{};

    const double reach = range / 2.0;
    PlacedMask field = blank_around(*boundary, reach);
    const Size size = field.mask.size;
    const Point corner{field.left + 0.5, field.top - 0.5};
    const auto to_grid = [&](Point point) { return Point{point.x - corner.x, corner.y - point.y}; };
    std::vector<float> squared(field.mask.levels.size(), float(reach * reach));
    for (const Edge &edge : *boundary)
        lower_squared_distances({to_grid(edge.from), to_grid(edge.to)}, reach, size.w, squared);

    std::vector<int> windings(size_t(size.w));
    const float levels_per_pixel = 255.0F / float(range);
    size_t at = 0;
    for (int32_t y = 0; y < size.h; ++y) {
        shape.scan({corner.x, corner.y - y}, windings);
        for (const int winding : windings) {
            const float distance = std::sqrt(squared[at]) * levels_per_pixel;
            field.mask.levels[at++] = uint8_t(128 + (winding != 0 ? distance : -distance));
        }
    }
    return field;
}

} // namespace snug::tool::font
