// One AtlasTexture resource per sprite, and one SpriteFrames for all animations, in Godot 3's spelling.
#include "pipelines/sheet/exporters/godot_resources.h"
#include "pipelines/sheet/exporters/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace snug::tool {
namespace {

std::string atlas_texture(const Frame &frame, const AtlasPage &page) {
    const Rect kept = frame.kept;
    return fmt::format("[gd_resource type=\"AtlasTexture\" load_steps=2 format=2]\n\n"
                       "[ext_resource path={} type=\"Texture\" id=1]\n\n"
                       "[resource]\n"
                       "atlas = ExtResource( 1 )\n"
                       "region = Rect2( {}, {}, {}, {} )\n"
                       "margin = Rect2( {}, {}, {}, {} )\n",
                       resource_path(frame.name, "../" + page.image_name), frame.x, frame.y, kept.w, kept.h,
                       kept.x, kept.y, frame.source_size.w - kept.w, frame.source_size.h - kept.h);
}

// Godot 3 shows all frames equally long, so a longer one is repeated. Returns that length in milliseconds.
double frame_step(const AtlasAnimation &animation) {
    constexpr double kRepeatsOfShortest = 32, kMaxMeanRepeats = 256;
    int32_t step = 0;
    double total = 0;
    for (size_t i = 0; i < animation.frames.size(); ++i) {
        step = std::gcd(step, animation.duration_of(i));
        total += animation.duration_of(i);
    }
    return std::max({double(step), animation.shortest_duration() / kRepeatsOfShortest,
                     total / (kMaxMeanRepeats * double(animation.frames.size()))});
}

std::string sprite_frames(const Atlas &atlas) {
    std::map<const Frame *, size_t> ids;
    std::string resources;
    JsonLines animations('[');
    for (const AtlasAnimation &animation : atlas.animations) {
        const double step = frame_step(animation);
        std::string frames;
        for (size_t i = 0; i < animation.frames.size(); ++i) {
            const Frame &frame = atlas.frame(animation.frames[i]);
            const auto [id, is_new] = ids.emplace(&frame, ids.size() + 1);
            if (is_new)
                resources += fmt::format("[ext_resource path={} type=\"Texture\" id={}]\n",
                                         resource_path({}, frame.name + ".tres"), id->second);
            for (long left = std::max(std::lround(animation.duration_of(i) / step), 1L); left > 0; --left)
                frames += fmt::format("{}ExtResource( {} )", frames.empty() ? "" : ", ", id->second);
        }
        animations.add_text(fmt::format(R"({{"name": {}, "speed": {:.4f}, "loop": {}, "frames": [ {} ]}})",
                                        Json(animation.name).dump(), 1000 / step, animation.timing.plays != 1,
                                        frames));
    }
    return fmt::format(
        "[gd_resource type=\"SpriteFrames\" load_steps={} format=2]\n\n{}\n[resource]\nanimations = {}\n",
        ids.size() + 1, resources, animations.text());
}

std::vector<DataText> write_godot(const Atlas &atlas, Notices & /*notices*/) {
    ResourceFolder folder(atlas);
    for (const AtlasPage &page : atlas.pages)
        for (const Frame &frame : page.frames) folder.add_sprite(page, frame, atlas_texture(frame, page));
    if (!atlas.animations.empty()) folder.add(folder.free_name("_animations"), sprite_frames(atlas));
    return folder.take_files();
}

} // namespace

extern constexpr Exporter kGodot{.name = "godot",
                                 .data = kGodotResources,
                                 .write = write_godot,
                                 .takes_premultiplied = false,
                                 .image_formats = "png webp jpeg",
                                 .frame_name = bare_name,
                                 .refuses = refuses_in_godot};

} // namespace snug::tool
