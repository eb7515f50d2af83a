// The sprite of a MapLibre or Mapbox GL style. Every key is an icon, so there is no room for a version. The
// map asks for NAME@2x on any dense screen, and has no fallback.
#include "sheet/formats/format.h"
#include "sheet/formats/json.h"

namespace snug::tool {
namespace {

std::vector<OutputFile> write_maplibre(const Atlas &atlas) {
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
                icon["stretchX"] = Json::array({{borders.left, w - borders.right}});
                icon["stretchY"] = Json::array({{borders.top, h - borders.bottom}});
                icon["content"] = {content.left, content.top, w - content.right, h - content.bottom};
            }
            icons.add(frame.name, icon);
        }
        return icons.text() + "\n";
    });
}

} // namespace

constexpr Format kMapLibre{.name = "maplibre",
                           .data = {".json", true},
                           .write = write_maplibre,
                           .trims = false,
                           .has_several_pages = false,
                           .has_nine_slices = true,
                           .takes_premultiplied = false,
                           .takes_webp = false,
                           .needs_double_scale = true,
                           .frame_name = bare_name};

} // namespace snug::tool
