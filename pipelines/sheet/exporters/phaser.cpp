// Phaser's multiatlas: all pages in one file. Phaser parses "rotated" but draws such frames wrongly, and
// multiplies every page by alpha itself. The same file is its animation JSON, of which it reads only "anims".
#include "pipelines/sheet/exporters/json.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

// A frame names its texture by the key that the game loads it under.
std::string anims_json(const Atlas &atlas) {
    JsonLines anims('[');
    for (const AtlasAnimation &animation : atlas.animations) {
        Json frames = Json::array();
        for (size_t i = 0; i < animation.frames.size(); ++i) {
            frames.push_back({{"key", atlas.name}, {"frame", atlas.frame(animation.frames[i]).name}});
            if (!animation.timing.durations.empty()) frames.back()["duration"] = animation.duration_of(i);
        }
        anims.add({{"key", animation.name},
                   {"type", "frame"},
                   {"frameRate", 1000 / kUsualFrameDuration},
                   {"repeat", animation.timing.plays - 1},
                   {"frames", std::move(frames)}});
    }
    return anims.is_empty() ? "" : fmt::format("\"anims\": {},\n", anims.text());
}

std::vector<DataText> write_phaser(const Atlas &atlas, Notices & /*notices*/) {
    JsonLines textures('[');
    for (const AtlasPage &page : atlas.pages) {
        std::string images = Json(page.image_name).dump();
        if (const CompanionPage *normals = page.normal_map())
            images += R"(, "normalMap": )" + Json(normals->image_name).dump();
        textures.add_text(fmt::format(
            R"({{"image": {}, "format": "RGBA8888", "size": {{"w": {}, "h": {}}}, "scale": {}, "frames": {}}})",
            images, page.size.w, page.size.h, atlas.scale, frame_array_json(atlas, page).text()));
    }
    return for_all_pages(atlas, fmt::format("{{\"textures\": {},\n{}\"meta\": {}}}\n", textures.text(),
                                            anims_json(atlas), meta_json(atlas).dump()));
}

} // namespace

extern constexpr Exporter kPhaser{.name = "phaser",
                                  .data = {".json", false, kSealInLastJsonObject},
                                  .write = write_phaser,
                                  .has_pivots = true,
                                  .has_nine_slices = true,
                                  .takes_premultiplied = false,
                                  .image_formats = "png webp jpeg"};

} // namespace snug::tool
