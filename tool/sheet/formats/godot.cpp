// One AtlasTexture resource per sprite, in the folder NAME.sprites. This is Godot 3's spelling, which Godot 4
// also parses. The page's path is relative to the resource, so the atlas may lie anywhere in a project.
#include "sheet/formats/format.h"
#include "sheet/formats/json.h"
#include "support/walk.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {
namespace {

// It tells a later build which files are its own. A user's copy of one has another name.
std::string godot_mark(const std::string &file_name) {
    return fmt::format("; written by snugpack, version 1, as {}\n", file_name);
}

std::string atlas_texture(const Frame &frame, const AtlasPage &page) {
    std::string image = "../" + page.image_name;
    for (auto depth = std::ranges::count(frame.name, '/'); depth > 0; --depth) image.insert(0, "../");
    const Rect kept = frame.kept;
    return fmt::format("[gd_resource type=\"AtlasTexture\" load_steps=2 format=2]\n\n"
                       "[ext_resource path={} type=\"Texture\" id=1]\n\n"
                       "[resource]\n"
                       "atlas = ExtResource( 1 )\n"
                       "region = Rect2( {}, {}, {}, {} )\n"
                       "margin = Rect2( {}, {}, {}, {} )\n\n{}",
                       Json(image).dump(), frame.x, frame.y, kept.w, kept.h, kept.x, kept.y,
                       frame.source_size.w - kept.w, frame.source_size.h - kept.h,
                       godot_mark(frame.name + ".tres"));
}

std::vector<OutputFile> write_godot(const Atlas &atlas) {
    std::vector<OutputFile> files;
    for (const AtlasPage &page : atlas.pages)
        for (const Frame &frame : page.frames)
            files.push_back({fs::path(page.data_name) / (frame.name + ".tres"), atlas_texture(frame, page)});
    return files;
}

std::vector<fs::path> find_godot_files(const fs::path &folder) {
    std::vector<fs::path> files;
    walk_folder(folder, true, [&](const WalkedFile &file) {
        if (file.name.ends_with(".tres") &&
            read_if_present(file.path).value_or("").find(godot_mark(file.name)) != std::string::npos)
            files.emplace_back(file.path);
    });
    std::ranges::sort(files);
    return files;
}

const char *refuses_in_godot(std::string_view name, bool is_nine_slice) {
    // Godot reads a backslash as a slash, and two colons as the start of a sub-resource.
    if (name.find('\\') != std::string_view::npos || name.find("::") != std::string_view::npos)
        return "with a backslash or two colons";
    return refuses_control_characters(name, is_nine_slice);
}

} // namespace

constexpr Format kGodot{.name = "godot",
                        .data = {".sprites", false},
                        .write = write_godot,
                        .frame_name = bare_name,
                        .refuses = refuses_in_godot,
                        .find_sprite_files = find_godot_files};

} // namespace snug::tool
