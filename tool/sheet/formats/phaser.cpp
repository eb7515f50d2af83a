// Phaser's multiatlas: all pages in one file. Phaser parses "rotated" but draws such frames wrongly.
#include "sheet/formats/format.h"
#include "sheet/formats/json.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

std::vector<OutputFile> write_phaser(const Atlas &atlas) {
    JsonLines textures('[');
    for (const AtlasPage &page : atlas.pages)
        textures.add_text(fmt::format(
            R"({{"image": {}, "format": "RGBA8888", "size": {{"w": {}, "h": {}}}, "scale": {}, "frames": {}}})",
            Json(page.image_name).dump(), page.size.w, page.size.h, atlas.scale,
            frame_array_json(page).text()));
    return {{atlas.pages[0].data_name,
             fmt::format("{{\"textures\": {},\n\"meta\": {}}}\n", textures.text(), meta_json(atlas).dump())}};
}

} // namespace

constexpr Format kPhaser{.name = "phaser",
                         .data = {".json", false},
                         .write = write_phaser,
                         .has_pivots = true,
                         .has_nine_slices = true};

} // namespace snug::tool
