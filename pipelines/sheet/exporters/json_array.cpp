// TexturePacker's "JSON (Array)": like the hash, with each frame's name under "filename".
#include "pipelines/sheet/exporters/json.h"

namespace snug::tool {
namespace {

std::vector<DataText> write_json_array(const Atlas &atlas, Notices & /*notices*/) {
    return linked_json_files(atlas, frame_array_json);
}

} // namespace

extern constexpr Exporter kJsonArray{.name = "json-array",
                                     .data = {".json", true, kSealInLastJsonObject},
                                     .write = write_json_array,
                                     .turn = Turn::kClockwise,
                                     .has_pivots = true,
                                     .has_nine_slices = true,
                                     .keeps_animations_on_one_page = true,
                                     .needs_linear_dds = true};

} // namespace snug::tool
