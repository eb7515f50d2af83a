#include "imaging/aseprite/draw_order.h"

#include <compare>

namespace snug::tool::aseprite {
namespace {

// Among the layers of one group.
struct Rank {
    int32_t place, z_index;
    size_t layer;

    std::strong_ordering operator<=>(const Rank &) const = default;
};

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
        path.push_back(
            {layers[layer].is_background ? INT32_MIN : places_[layer] + cel.z_index, cel.z_index, layer});
        for (std::optional<size_t> group = layers[layer].group; group && document_.isolates_groups;
             group = layers[*group].group)
            path.push_back({places_[*group], 0, *group});
        std::ranges::reverse(path);
    }
    std::sort(paths.begin(), paths.end());

    std::vector<DrawStep> steps;
    RankPath open;
    const auto close_down_to = [&](size_t depth) {
        for (; open.size() > depth; open.pop_back())
            steps.push_back({DrawStep::Kind::kCloseGroup, &layers[open.back().layer]});
    };
    for (const RankPath &path : paths) {
        close_down_to(size_t(std::ranges::mismatch(open, path).in1 - open.begin()));
        while (open.size() + 1 < path.size()) {
            open.push_back(path[open.size()]);
            steps.push_back({DrawStep::Kind::kOpenGroup, &layers[open.back().layer]});
        }
        const size_t layer = path.back().layer;
        steps.push_back({DrawStep::Kind::kCel, &layers[layer], &frame.cels.at(layer)});
    }
    close_down_to(0);
    return steps;
}

} // namespace snug::tool::aseprite
