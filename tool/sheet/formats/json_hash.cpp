// TexturePacker's "JSON (Hash)" as PixiJS reads it: one file per page, each listing the others.
#include "sheet/formats/format.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace snug::tool {
namespace {

using Json = nlohmann::ordered_json;

// A rotated frame's size is given upright.
Json frame_entry(const Frame &frame) {
    const Rect kept = frame.kept;
    return {{"frame", {{"x", frame.x}, {"y", frame.y}, {"w", kept.w}, {"h", kept.h}}},
            {"rotated", frame.rotated},
            {"trimmed", frame.is_trimmed()},
            {"spriteSourceSize", {{"x", kept.x}, {"y", kept.y}, {"w", kept.w}, {"h", kept.h}}},
            {"sourceSize", {{"w", frame.source_size.w}, {"h", frame.source_size.h}}}};
}

Json meta_entry(const Atlas &atlas, const AtlasPage &page) {
    Json meta{{"app", "snugpack"},
              {"version", "1"},
              {"image", page.image_name()},
              {"format", "RGBA8888"},
              {"size", {{"w", page.size.w}, {"h", page.size.h}}},
              {"scale", "1"}};
    for (const AtlasPage &other : atlas.pages)
        if (&other != &page) meta["related_multi_packs"].push_back(other.stem + ".json");
    return meta;
}

} // namespace

// One frame to a line, so that version control shows which sprites changed.
std::vector<OutputFile> write_json_hash(const Atlas &atlas) {
    std::vector<OutputFile> files;
    for (const AtlasPage &page : atlas.pages) {
        std::string text = "{\"frames\": {";
        for (const Frame &frame : page.frames)
            text += fmt::format("{}\n{}: {}", &frame == &page.frames.front() ? "" : ",",
                                Json(frame.name).dump(), frame_entry(frame).dump());
        text += fmt::format("\n}},\n\"meta\": {}}}\n", meta_entry(atlas, page).dump());
        files.push_back({page.stem + ".json", std::move(text)});
    }
    return files;
}

} // namespace snug::tool
