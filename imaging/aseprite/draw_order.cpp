#include "imaging/aseprite/draw_order.h"

#include <tuple>

namespace snug::tool::aseprite {
namespace {

// Among the layers of one group: the place after the z-index has moved it, that z-index, and the layer.
using Rank = std::tuple<int32_t, int32_t, size_t>;

size_t layer_of(const Rank &rank) { return std::get<2>(rank); }

// The ranks of a cel's groups from the outermost in, and then its own.
using RankPath = std::vector<Rank>;

} // namespace

DrawOrder::DrawOrder(const Document &document) : document_(document) {
    std::map<std::optional<size_t>, int32_t> counts;
    places_.reserve(document.layers.size());
    for (const Layer &layer : document.layers)
        places_.push_back(counts[document.isolates_groups ? layer.group : std::nullopt]++);
}

std::vector<DrawStep> DrawOrder::steps_of(const Frame &frame) const {
    const std::vector<Layer> &layers = document_.layers;
    std::vector<RankPath> paths;
    for (const auto &[layer, cel] : frame.cels) {
        RankPath &path = paths.emplace_back();
        path.emplace_back(layers[layer].is_background ? INT32_MIN : places_[layer] + cel.z_index, cel.z_index,
                          layer);
        for (std::optional<size_t> group = layers[layer].group; group && document_.isolates_groups;
             group = layers[*group].group)
            path.emplace_back(places_[*group], 0, *group);
        std::ranges::reverse(path);
    }
    std::sort(paths.begin(), paths.end());

    std::vector<DrawStep> steps;
    RankPath open;
    const auto close_down_to = [&](size_t depth) {
        for (; open.size() > depth; open.pop_back())
            steps.push_back({DrawStep::Kind::kCloseGroup, &layers[layer_of(open.back())]});
    };
    for (const RankPath &path : paths) {
        close_down_to(size_t(std::ranges::mismatch(open, path).in1 - open.begin()));
        while (open.size() + 1 < path.size()) {
            open.push_back(path[open.size()]);
            steps.push_back({DrawStep::Kind::kOpenGroup, &layers[layer_of(open.back())]});
        }
        const size_t layer = layer_of(path.back());
        steps.push_back({DrawStep::Kind::kCel, &layers[layer], &frame.cels.at(layer)});
    }
    close_down_to(0);
    return steps;
}

} // namespace snug::tool::aseprite
