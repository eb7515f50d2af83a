#include "pipelines/font/msdf/msdf.h"

#include "pipelines/font/distance_field.h"
#include "pipelines/font/msdf/colouring.h"
#include "pipelines/font/msdf/correction.h"
#include "pipelines/font/msdf/fitting.h"

namespace snug::tool::font {
namespace {

// Positive inside.
std::vector<float> true_distances(const Shape &shape, Point origin, Size size,
                                  const std::vector<Nearby> &nearby, float reach) {
    std::vector<float> distances;
    distances.reserve(nearby.size());
    std::vector<int> windings(size_t(size.w));
    for (int32_t y = 0; y < size.h; ++y) {
        shape.scan({origin.x, origin.y + y}, windings);
        for (const int winding : windings) {
            const std::span<const NearSpline> near = nearby[distances.size()].splines();
            const float distance = near.empty() ? reach : near[0].distance;
            distances.push_back(winding != 0 ? distance : -distance);
        }
    }
    return distances;
}

// Each channel takes the nearest spline that shows in it. The nearest of all shows in two, and so is the
// median.
Texel texel_from(std::span<const NearSpline> near, const std::vector<uint8_t> &colours, float true_distance,
                 float levels_per_pixel) {
    const bool is_usable = !near.empty() && near[0].pseudo_distance * true_distance >= 0;
    const uint8_t level =
        nearest_level((is_usable ? near[0].pseudo_distance : true_distance) * levels_per_pixel);
    Texel texel{level, level, level};
    if (!is_usable) return texel;
    const uint8_t third = colours[near[0].spline];
    const auto other =
        std::ranges::find_if(near, [&](const NearSpline &each) { return colours[each.spline] != third; });
    if (other != near.end()) texel[third] = nearest_level(other->pseudo_distance * levels_per_pixel);
    return texel;
}

void copy_upside_down(const Texels &texels, const std::vector<float> &distances, bool with_true_distance,
                      Mask &mask) {
    mask.channels = 4;
    mask.levels.resize(4 * texels.values.size());
    const auto width = size_t(texels.size.w);
    uint8_t *out = mask.levels.data();
    for (auto y = size_t(texels.size.h); y-- > 0;) {
        for (size_t at = y * width; at < (y + 1) * width; ++at) {
            for (const uint8_t level : texels.values[at]) *out++ = level;
            *out++ = with_true_distance ? nearest_level(distances[at] * texels.levels_per_pixel) : 255;
        }
    }
}

} // namespace

std::optional<PlacedMask> multi_channel_field(FT_Outline &outline, double pixels_per_unit, int32_t range,
                                              bool with_true_distance) {
    std::vector<Edge> edges = flatten_finely(outline, pixels_per_unit);
    if (edges.empty()) return PlacedMask{};
    const Shape shape(std::move(edges));
    std::optional<std::vector<Edge>> boundary = shape.boundary();
    if (!boundary) return std::nullopt;
    if (boundary->empty()) return PlacedMask{};

    PlacedMask field = blank_around(*boundary, range / 2.0);
    const Size size = field.mask.size;
    const Point origin{field.left + 0.5, field.top - size.h + 0.5};
    for (Edge &edge : *boundary) {
        edge.from = edge.from - origin;
        edge.to = edge.to - origin;
    }
    const std::vector<Spline> splines = find_splines(std::move(*boundary));
    // Far enough for the mitre of a right angle, and for every texel of a cell that the outline crosses.
    const float reach = std::max(0.71F * float(range), 2.0F);
    const std::vector<Nearby> nearby = find_nearby(splines, size, reach);
    const std::vector<uint8_t> colours = colour_splines(splines, nearby);
    const std::vector<float> distances = true_distances(shape, origin, size, nearby, reach);

    Texels texels{size, 255.0F / float(range), std::vector<Texel>(nearby.size())};
    for (size_t i = 0; i < nearby.size(); ++i)
        texels.values[i] = texel_from(nearby[i].splines(), colours, distances[i], texels.levels_per_pixel);
    const CellSamples truth = sample_cells(shape, origin, size);
    correct_errors(truth, texels);
    fit_to_outline(splines, texels);
    correct_errors(truth, texels); // the fit sees only the outline, and may open a hole beside it
    copy_upside_down(texels, distances, with_true_distance, field.mask);
    return field;
}

} // namespace snug::tool::font
