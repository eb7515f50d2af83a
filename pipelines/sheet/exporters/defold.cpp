// For Defold's extension-texturepacker, in the text form of Protocol Buffers: a .tpinfo with the sprites, and
// a .tpatlas with the animations, which a component then uses.
#include "pipelines/sheet/exporters/escapes.h"
#include "pipelines/sheet/exporters/exporter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace snug::tool {
namespace {

constexpr std::string_view kDefoldAtlasExtension = ".tpatlas";

// All but frame_rect is in the pixels of the upright source. Defold draws only what the vertices cover.
std::string tpinfo_sprite(const Frame &frame) {
    const auto [left, top, width, height] = frame.kept;
    const Size source = frame.source_size, stored = frame.size_on_page();
    std::string text = fmt::format("  sprites {{\n"
                                   "    name: \"{}\"\n    trimmed: {}\n    rotated: {}\n    is_solid: false\n"
                                   "    untrimmed_size {{ width: {} height: {} }}\n"
                                   "    frame_rect {{ x: {} y: {} width: {} height: {} }}\n",
                                   c_escaped(frame.name), frame.is_trimmed(), frame.rotated, source.w,
                                   source.h, frame.x, frame.y, stored.w, stored.h);
    text += fmt::format("    corner_offset {{ x: {0} y: {1} }}\n"
                        "    source_rect {{ x: {0} y: {1} width: {2} height: {3} }}\n"
                        "    vertices {{ x: {4} y: {1} }}\n    vertices {{ x: {0} y: {1} }}\n"
                        "    vertices {{ x: {0} y: {5} }}\n    vertices {{ x: {4} y: {5} }}\n"
                        "    indices: [1, 2, 3, 0, 1, 3]\n",
                        left, top, width, height, left + width, top + height);
    if (frame.pivot)
        text += fmt::format("    pivot {{ x: {} y: {} }}\n", float(frame.pivot->x * source.w),
                            float(frame.pivot->y * source.h));
    return text + "  }\n";
}

std::string tpinfo_text(const Atlas &atlas) {
    std::string text = "version: \"2.0\"\ndescription: \"Written by snugpack, version 1\"\n";
    for (const AtlasPage &page : atlas.pages) {
        text += fmt::format("pages {{\n  name: \"{}\"\n  size {{ width: {} height: {} }}\n",
                            c_escaped(page.image_name), page.size.w, page.size.h);
        for (const Frame &frame : page.frames) text += tpinfo_sprite(frame);
        text += "}\n";
    }
    return text;
}

int64_t repeats_at(int32_t rate, int32_t duration) {
    return std::max<int64_t>((int64_t{duration} * rate + 500) / 1000, 1);
}

// Defold shows a whole number of frames a second, so a longer frame is repeated. This is the lowest rate that
// keeps each duration nearly as it is.
int32_t defold_frame_rate(const AtlasAnimation &animation) {
    constexpr int32_t kScreenRate = 60;
    constexpr double kTolerance = 0.02;
    const int32_t highest = std::max(kScreenRate, 1000 / animation.shortest_duration());
    std::set<int32_t> durations;
    for (size_t i = 0; i < animation.frames.size(); ++i) durations.insert(animation.duration_of(i));
    for (int32_t rate = 1; rate < highest; ++rate) {
        const auto is_kept = [&](int32_t duration) {
            return std::abs(1000.0 * double(repeats_at(rate, duration)) / rate - duration) <=
                   kTolerance * duration;
        };
        if (std::ranges::all_of(durations, is_kept)) return rate;
    }
    return highest;
}

std::string tpatlas_animation(const Atlas &atlas, const AtlasAnimation &animation, const std::string &id,
                              Notices &notices) {
    constexpr int64_t kMaxRepeats = 1000;
    const int32_t rate = defold_frame_rate(animation);
    std::string text = fmt::format("animations {{\n  id: \"{}\"\n", c_escaped(id));
    for (size_t i = 0; i < animation.frames.size(); ++i) {
        const int64_t repeats = repeats_at(rate, animation.duration_of(i));
        if (repeats > kMaxRepeats)
            notices.omission(
                fmt::format("defold has no durations, and a frame is repeated at most {} times, so "
                            "a pause in \"{}\" is shorter",
                            kMaxRepeats, animation.name));
        const std::string line =
            fmt::format("  images: \"{}\"\n", c_escaped(atlas.frame(animation.frames[i]).name));
        for (int64_t left = std::min(repeats, kMaxRepeats); left > 0; --left) text += line;
    }
    return text + fmt::format("  playback: PLAYBACK_{}_FORWARD\n  fps: {}\n}}\n",
                              animation.timing.plays == 1 ? "ONCE" : "LOOP", rate);
}

std::string tpatlas_text(const Atlas &atlas, Notices &notices) {
    // The editor would take a relative path, but the command-line builder does not.
    const std::string path = (atlas.folder_in_project.starts_with('/') ? "" : "/") + atlas.folder_in_project;
    std::string text =
        fmt::format("# Written by snugpack, version 1.\nfile: \"{}\"\n", c_escaped(path + atlas.data_name));
    // Each sprite is an animation too, under its own name.
    std::set<std::string> sprites, taken;
    for (const AtlasPage &page : atlas.pages)
        for (const Frame &frame : page.frames) sprites.insert(frame.name);
    for (const AtlasAnimation &animation : atlas.animations) taken.insert(animation.name);
    for (const AtlasAnimation &animation : atlas.animations) {
        std::string id = animation.name;
        if (sprites.contains(id)) {
            while (sprites.contains(id) || !taken.insert(id).second) id += '_';
            notices.remark(fmt::format(
                R"(in defold, "{}" is a sprite, so the animation of that name is "{}")", animation.name, id));
        }
        text += tpatlas_animation(atlas, animation, id, notices);
    }
    return text;
}

std::vector<DataText> write_defold(const Atlas &atlas, Notices &notices) {
    std::vector<DataText> files = for_all_pages(atlas, tpinfo_text(atlas));
    files.push_back(
        {atlas.name + atlas.variant + std::string(kDefoldAtlasExtension), tpatlas_text(atlas, notices)});
    return files;
}

} // namespace

extern constexpr Exporter kDefold{.name = "defold",
                                  .data = {".tpinfo", false, kSealInHashComment, {}, kDefoldAtlasExtension},
                                  .write = write_defold,
                                  .turn = Turn::kClockwise,
                                  .has_pivots = true,
                                  .takes_premultiplied = false,
                                  .image_formats = "png jpeg",
                                  .needs_equal_pages = true,
                                  .project_file = "game.project",
                                  .frame_name = bare_name};

} // namespace snug::tool
