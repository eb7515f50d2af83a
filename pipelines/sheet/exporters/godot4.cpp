// Godot 4's resources: an AtlasTexture per sprite, a StyleBoxTexture per nine-slice, a CanvasTexture per page
// with a normal map, and one SpriteFrames for all animations.
#include "pipelines/sheet/exporters/godot_resources.h"
#include "pipelines/sheet/exporters/json.h"
#include "support/text.h"

#include <algorithm>
#include <map>

namespace snug::tool {
namespace {

// `textures` are paths from the folder of resources. `properties` count them from 1.
std::string godot4_resource(const char *type, std::string_view name, const std::vector<std::string> &textures,
                            const std::string &properties) {
    std::string text =
        fmt::format("[gd_resource type=\"{}\" load_steps={} format=3]\n\n", type, textures.size() + 1);
    for (size_t i = 0; i < textures.size(); ++i)
        text += fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"{}\"]\n",
                            resource_path(name, textures[i]), i + 1);
    return text + "\n[resource]\n" + properties;
}

std::string region_properties(const Frame &frame) {
    const Rect kept = frame.kept;
    return fmt::format(
        "atlas = ExtResource(\"1\")\nregion = Rect2({}, {}, {}, {})\nmargin = Rect2({}, {}, {}, {})\n",
        frame.x, frame.y, kept.w, kept.h, kept.x, kept.y, frame.source_size.w - kept.w,
        frame.source_size.h - kept.h);
}

std::string style_properties(const NineSlice &slice) {
    const auto sides = [](const char *kind, Insets by) {
        return fmt::format("{0}_margin_left = {1}.0\n{0}_margin_top = {2}.0\n"
                           "{0}_margin_right = {3}.0\n{0}_margin_bottom = {4}.0\n",
                           kind, by.left, by.top, by.right, by.bottom);
    };
    return (slice.padding ? sides("content", *slice.padding) : "") + "texture = ExtResource(\"1\")\n" +
           sides("texture", slice.borders);
}

// A frame lasts its duration over the speed, in seconds.
std::string timed_sprite_frames(const Atlas &atlas, std::string_view name) {
    std::map<const Frame *, size_t> ids;
    std::vector<std::string> textures;
    JsonLines animations('[');
    for (const AtlasAnimation &animation : atlas.animations) {
        const double shortest = animation.shortest_duration();
        JsonLines frames('[');
        for (size_t i = 0; i < animation.frames.size(); ++i) {
            const Frame &frame = atlas.frame(animation.frames[i]);
            const auto [id, is_new] = ids.emplace(&frame, ids.size() + 1);
            if (is_new) textures.push_back(frame.name + ".tres");
            frames.add_text(fmt::format(R"({{"duration": {:.6f}, "texture": ExtResource("{}")}})",
                                        animation.duration_of(i) / shortest, id->second));
        }
        animations.add_text(fmt::format(R"({{"name": &{}, "speed": {:.6f}, "loop": {}, "frames": {}}})",
                                        Json(animation.name).dump(), 1000 / shortest,
                                        animation.timing.plays != 1, frames.text()));
    }
    return godot4_resource("SpriteFrames", name, textures,
                           fmt::format("animations = {}\n", animations.text()));
}

// Returns the texture that the page's sprites are cut from.
std::string add_page_texture(const AtlasPage &page, size_t number, ResourceFolder &folder) {
    std::string image = "../" + page.image_name;
    const CompanionPage *normals = page.normal_map();
    if (!normals) return image;
    const std::string name = folder.free_name(fmt::format("_page_{}", number));
    folder.add(
        name, godot4_resource("CanvasTexture", name, {image, "../" + normals->image_name},
                              "diffuse_texture = ExtResource(\"1\")\nnormal_texture = ExtResource(\"2\")\n"));
    return name + ".tres";
}

std::vector<DataText> write_godot4(const Atlas &atlas, Notices & /*notices*/) {
    ResourceFolder folder(atlas);
    for (size_t i = 0; i < atlas.pages.size(); ++i) {
        const AtlasPage &page = atlas.pages[i];
        const std::string texture = add_page_texture(page, i, folder);
        for (const Frame &frame : page.frames) {
            folder.add_sprite(
                page, frame,
                godot4_resource("AtlasTexture", frame.name, {texture}, region_properties(frame)));
            if (!frame.nine_slice) continue;
            const std::string name = folder.free_name(frame.name + ".stylebox");
            folder.add(name, godot4_resource("StyleBoxTexture", name, {frame.name + ".tres"},
                                             style_properties(*frame.nine_slice)));
        }
    }
    if (!atlas.animations.empty()) {
        const std::string name = folder.free_name("_animations");
        folder.add(name, timed_sprite_frames(atlas, name));
    }
    return folder.take_files();
}

const char *refuses_in_godot4(std::string_view name, bool is_nine_slice) {
    // Godot would take the path for one that starts at a drive.
    return contains(name, ":/") ? "with a colon before a slash" : refuses_in_godot(name, is_nine_slice);
}

} // namespace

extern constexpr Exporter kGodot4{.name = "godot4",
                                  .data = kGodotResources,
                                  .write = write_godot4,
                                  .has_nine_slices = true,
                                  .takes_premultiplied = false,
                                  .image_formats = "png webp jpeg ktx2 dds",
                                  .block_formats = "astc-4x4 astc-8x8 bc1 bc3",
                                  .frame_name = bare_name,
                                  .refuses = refuses_in_godot4};

} // namespace snug::tool
