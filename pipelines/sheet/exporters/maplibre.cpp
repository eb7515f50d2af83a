// The sprite of a MapLibre or Mapbox GL style. Every key is an icon, so there is no room for a version or a
// seal. The map asks for NAME@2x on any dense screen, and has no fallback.
#include "pipelines/sheet/exporters/json.h"

namespace snug::tool {
namespace {

Json stretches(int32_t start, const std::vector<int32_t> &inner, int32_t end) {
    Json list = Json::array();
    for (size_t i = 0; i <= inner.size(); i += 2)
        list.push_back({i == 0 ? start : inner[i - 1], i == inner.size() ? end : inner[i]});
    return list;
}

std::vector<DataText> write_maplibre(const Atlas &atlas, Notices & /*notices*/) {
    const bool is_whole_ratio = atlas.scale == int(atlas.scale);
    const Json ratio = is_whole_ratio ? Json(int(atlas.scale)) : Json(atlas.scale);
    return for_each_page(atlas, [&](const AtlasPage &page) {
        JsonLines icons('{');
        for (const Frame &frame : page.frames) {
            const auto [w, h] = frame.source_size;
            Json icon{{"x", frame.x}, {"y", frame.y}, {"width", w}, {"height", h}, {"pixelRatio", ratio}};
            if (frame.nine_slice) {
                const Insets borders = frame.nine_slice->borders;
                const Insets content = frame.nine_slice->padding.value_or(borders);
                icon["stretchX"] = stretches(borders.left, frame.nine_slice->inner_x, w - borders.right);
                icon["stretchY"] = stretches(borders.top, frame.nine_slice->inner_y, h - borders.bottom);
                icon["content"] = {content.left, content.top, w - content.right, h - content.bottom};
            }
            icons.add(frame.name, icon);
        }
        return icons.text() + "\n";
    });
}

} // namespace

extern constexpr Exporter kMapLibre{.name = "maplibre",
                                    .data = {".json", true, {}},
                                    .write = write_maplibre,
                                    .trims = false,
                                    .has_several_pages = false,
                                    .has_nine_slices = true,
                                    .has_several_stretches = true,
                                    .has_animations = false,
                                    .takes_premultiplied = false,
                                    .image_formats = "png",
                                    .needs_double_scale = true,
                                    .frame_name = bare_name};

} // namespace snug::tool
