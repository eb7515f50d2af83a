// The sprite index of MapLibre and Mapbox GL: every key is an icon, even "frames". It does not name its page.
#include "pipelines/unpack/readers/readers.h"
#include "pipelines/unpack/readers/values.h"

#include <nlohmann/json.hpp>

namespace snug::tool::unpack {
namespace {

Frame maplibre_frame(const Json &icon, Recipe &recipe) {
    Frame frame = untrimmed_frame(
        {pixels_in(icon, "x"), pixels_in(icon, "y"), pixels_in(icon, "width"), pixels_in(icon, "height")});
    recipe.scale = scale_from(member(icon, "pixelRatio"));
    // A side without a list stretches as a whole.
    const auto ends_of = [&](const char *key, int32_t side) {
        const Json &parts = member(icon, key);
        const auto is_pair = [](const Json &part) { return part.is_array() && part.size() == 2; };
        if (!parts.is_array() || parts.empty() || !is_pair(parts.front()) || !is_pair(parts.back()))
            return std::pair(0, 0);
        if (parts.size() > 1 && recipe.losses.empty())
            recipe.losses.emplace_back("several parts that stretch on one side count as one");
        return std::pair(pixels_from(parts.front()[0], key), side - pixels_from(parts.back()[1], key));
    };
    if (!icon.contains("stretchX") && !icon.contains("stretchY")) return frame;
    const auto [left, right] = ends_of("stretchX", frame.source.w);
    const auto [top, bottom] = ends_of("stretchY", frame.source.h);
    frame.borders = {left, top, right, bottom};
    if (const Json &box = member(icon, "content"); box.is_array() && box.size() == 4) {
        const auto side = [&](size_t i) { return pixels_from(box[i], "content"); };
        frame.padding = {side(0), side(1), frame.source.w - side(2), frame.source.h - side(3)};
    }
    return frame;
}

} // namespace

std::optional<Contents> read_maplibre(const Json &root) {
    const auto is_length = [](const Json &value) { return value.is_number() || value.is_string(); };
    const auto is_icon = [&](const Json &entry) {
        return is_length(member(entry, "x")) && is_length(member(entry, "width"));
    };
    if (!root.is_object() || std::none_of(root.begin(), root.end(), is_icon)) return std::nullopt;
    Contents contents{{Page()}, {}, {"maplibre"}};
    for (const auto &entry : root.items())
        add_frame(contents.pages[0], entry.key(),
                  [&] { return maplibre_frame(entry.value(), contents.recipe); });
    return contents;
}

} // namespace snug::tool::unpack
