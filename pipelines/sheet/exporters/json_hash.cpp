// TexturePacker's "JSON (Hash)" as PixiJS reads it: one file per page, each listing the others.
#include "pipelines/sheet/exporters/json.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

JsonLines frame_hash_json(const Atlas &atlas, const AtlasPage &page) {
    JsonLines frames('{');
    for (const Frame &frame : page.frames) {
        std::string members = frame_members(frame);
        if (frame.nine_slice) {
            // Pixi divides all other lengths by the scale, but takes these as they are.
            const auto [left, top, right, bottom] = frame.nine_slice->borders;
            members +=
                fmt::format(R"(,"borders":{{"left":{},"top":{},"right":{},"bottom":{}}})", left / atlas.scale,
                            top / atlas.scale, right / atlas.scale, bottom / atlas.scale);
        }
        frames.add_text(fmt::format("{}: {{{}}}", Json(frame.name).dump(), members));
    }
    return frames;
}

std::vector<DataText> write_json_hash(const Atlas &atlas, Notices & /*notices*/) {
    return linked_json_files(atlas, frame_hash_json);
}

constexpr Exporter json_hash_named(std::string_view name, std::string_view image_formats,
                                   std::string_view block_formats) {
    return {.name = name,
            .data = {".json", true, kSealInLastJsonObject},
            .write = write_json_hash,
            .turn = Turn::kClockwise,
            .has_pivots = true,
            .has_nine_slices = true,
            .keeps_animations_on_one_page = true,
            .image_formats = image_formats,
            .block_formats = block_formats,
            .needs_linear_dds = true};
}

} // namespace

extern constexpr Exporter kJsonHash = json_hash_named("json-hash", {}, {});
// Pixi's KTX2 loader takes only Basis and plain pixels, and no ASTC or BC blocks.
extern constexpr Exporter kPixi = json_hash_named("pixi", "png webp jpeg dds", "bc1 bc3");

} // namespace snug::tool
