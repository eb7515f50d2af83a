// One AtlasTexture resource per sprite, and one SpriteFrames for all animations, in the folder NAME.sprites.
// This is Godot 3's spelling, which Godot 4 also parses. The page's path is relative to the resource, so the
// atlas may lie anywhere in a project.
#include "pipelines/sheet/exporters/json.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace snug::tool {
namespace {

std::string version_comment(const std::string &file_name) {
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
                       version_comment(frame.name + ".tres"));
}

// Godot 3 shows all frames equally long, so a longer one is repeated. Returns that length in milliseconds.
double frame_step(const AtlasAnimation &animation) {
    constexpr double kRepeatsOfShortest = 32, kMaxMeanRepeats = 256;
    int32_t step = 0, shortest = animation.duration_of(0);
    double total = 0;
    for (size_t i = 0; i < animation.frames.size(); ++i) {
        step = std::gcd(step, animation.duration_of(i));
        shortest = std::min(shortest, animation.duration_of(i));
        total += animation.duration_of(i);
    }
    return std::max({double(step), shortest / kRepeatsOfShortest,
                     total / (kMaxMeanRepeats * double(animation.frames.size()))});
}

std::string sprite_frames(const Atlas &atlas, const std::string &file_name) {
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
                                         Json("./" + frame.name + ".tres").dump(), id->second);
            for (long left = std::max(std::lround(animation.duration_of(i) / step), 1L); left > 0; --left)
                frames += fmt::format("{}ExtResource( {} )", frames.empty() ? "" : ", ", id->second);
        }
        animations.add_text(fmt::format(R"({{"name": {}, "speed": {:.4f}, "loop": {}, "frames": [ {} ]}})",
                                        Json(animation.name).dump(), 1000 / step, animation.timing.plays != 1,
                                        frames));
    }
    return fmt::format(
        "[gd_resource type=\"SpriteFrames\" load_steps={} format=2]\n\n{}\n[resource]\nanimations = {}\n\n{}",
        ids.size() + 1, resources, animations.text(), version_comment(file_name));
}

std::vector<DataText> write_godot(const Atlas &atlas, Notices & /*notices*/) {
    std::vector<DataText> files;
    std::set<std::string> names;
    for (const AtlasPage &page : atlas.pages)
        for (const Frame &frame : page.frames) {
            // Only one seal has the page's pixels, or repainting one sprite would change every file.
            const auto pixel_hash =
                &frame == page.frames.data() ? std::optional(page.pixel_hash) : std::nullopt;
            files.push_back({fmt::format("{}/{}.tres", atlas.data_name, frame.name),
                             atlas_texture(frame, page),
                             {{page.image_name, pixel_hash}}});
            if (frame.name.starts_with('_')) names.insert(ascii_lower(frame.name));
        }
    std::string name = "_animations";
    while (names.contains(name)) name += '_';
    name += ".tres";
    if (!atlas.animations.empty())
        files.push_back({atlas.data_name + "/" + name, sprite_frames(atlas, name)});
    return files;
}

const char *refuses_in_godot(std::string_view name, bool is_nine_slice) {
    // Godot reads a backslash as a slash, and two colons as the start of a sub-resource.
    if (name.find('\\') != std::string_view::npos || name.find("::") != std::string_view::npos)
        return "with a backslash or two colons";
    return refuses_control_characters(name, is_nine_slice);
}

} // namespace

extern constexpr Exporter kGodot{.name = "godot",
                                 .data = {".sprites", false, SealPlace{"; ", "\n"}, ".tres"},
                                 .write = write_godot,
                                 .takes_premultiplied = false,
                                 .frame_name = bare_name,
                                 .refuses = refuses_in_godot};

} // namespace snug::tool
