// TexturePacker's "JSON (Array)": like the hash, with each frame's name under "filename".
#include "sheet/formats/format.h"
#include "sheet/formats/json.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

std::vector<OutputFile> write_json_array(const Atlas &atlas) {
    return for_each_page(atlas, [&](const AtlasPage &page) {
        return fmt::format("{{\"frames\": {},\n{}\"meta\": {}}}\n", frame_array_json(page).text(),
                           animations_json(page), page_meta_json(atlas, page).dump());
    });
}

} // namespace

constexpr Format kJsonArray{.name = "json-array",
                            .data = {".json", true},
                            .write = write_json_array,
                            .turn = Turn::kClockwise,
                            .has_pivots = true,
                            .has_nine_slices = true,
                            .keeps_animations_on_one_page = true};

} // namespace snug::tool
