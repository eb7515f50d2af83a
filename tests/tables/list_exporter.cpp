// A line for each frame: its name, its page and its place.
#include "pipelines/sheet/exporters/exporter.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

std::vector<DataText> write_list(const Atlas &atlas, Notices & /*notices*/) {
    std::string text;
    for (const AtlasPage &page : atlas.pages)
        for (const Frame &frame : page.frames)
            text += fmt::format("{} {} {} {}\n", frame.name, page.image_name, frame.x, frame.y);
    return for_all_pages(atlas, text);
}

} // namespace

extern constexpr Exporter kList{
    .name = "list", .data = {".list", false, SealPlace{"# ", "\n"}}, .write = write_list};

} // namespace snug::tool
