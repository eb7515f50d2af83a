#include "pipelines/sheet/exporters/json.h"

#include <fmt/format.h>

#include <numeric>

namespace snug::tool {
namespace {

// `links` are the pages that loading this file loads too.
std::string linked_json(const Atlas &atlas, const AtlasPage &page, const JsonLines &frames,
                        std::span<const size_t> listed, const std::vector<std::string> &links) {
    std::string text = fmt::format("{{\"frames\": {},\n", frames.text());
    JsonLines animations('{'), timings('{');
    for (const size_t i : listed) {
        const AtlasAnimation &animation = atlas.animations[i];
        Json names = Json::array();
        for (const FrameIndex frame : animation.frames) names.push_back(atlas.frame(frame).name);
        animations.add(animation.name, names);
        Json timing = Json::object();
        if (!animation.timing.durations.empty()) timing["durations"] = animation.timing.durations;
        if (animation.timing.plays > 0) timing["plays"] = animation.timing.plays;
        if (!timing.empty()) timings.add(animation.name, timing);
    }
    if (!animations.is_empty()) text += fmt::format("\"animations\": {},\n", animations.text());
    if (!timings.is_empty()) text += fmt::format("\"timings\": {},\n", timings.text());

    Json meta = meta_json(atlas);
    meta["image"] = page.image_name;
    if (const CompanionPage *normals = page.normal_map()) meta["normalMap"] = normals->image_name;
    meta["format"] = "RGBA8888";
    meta["size"] = {{"w", page.size.w}, {"h", page.size.h}};
    meta["scale"] = fmt::format("{}", atlas.scale);
    if (!links.empty()) meta["related_multi_packs"] = links;
    return text + fmt::format("\"meta\": {}}}\n", meta.dump());
}

std::vector<std::string> data_names(const Atlas &atlas, const AtlasPage *except) {
    std::vector<std::string> names;
    for (const AtlasPage &page : atlas.pages)
        if (&page != except) names.push_back(page.data_name);
    return names;
}

} // namespace

// Printed directly: building a tree for each frame would take a tenth of a whole build. A rotated frame's
// size is given upright.
std::string frame_members(const Frame &frame) {
    const Rect kept = frame.kept;
    std::string text =
        fmt::format(R"("frame":{{"x":{},"y":{},"w":{},"h":{}}},"rotated":{},"trimmed":{},)"
                    R"("spriteSourceSize":{{"x":{},"y":{},"w":{},"h":{}}},"sourceSize":{{"w":{},"h":{}}})",
                    frame.x, frame.y, kept.w, kept.h, frame.rotated, frame.is_trimmed(), kept.x, kept.y,
                    kept.w, kept.h, frame.source_size.w, frame.source_size.h);
    if (frame.pivot) text += fmt::format(R"(,"anchor":{{"x":{},"y":{}}})", frame.pivot->x, frame.pivot->y);
    if (frame.duration > 0) text += fmt::format(R"(,"duration":{})", frame.duration);
    return text;
}

JsonLines frame_array_json(const Atlas & /*atlas*/, const AtlasPage &page) {
    JsonLines frames('[');
    for (const Frame &frame : page.frames) {
        std::string members = frame_members(frame);
        if (frame.nine_slice) {
            const auto [left, top, right, bottom] = frame.nine_slice->borders;
            members += fmt::format(R"(,"scale9Borders":{{"x":{},"y":{},"w":{},"h":{}}})", left, top,
                                   frame.kept.w - left - right, frame.kept.h - top - bottom);
        }
        frames.add_text(fmt::format(R"({{"filename":{},{}}})", Json(frame.name).dump(), members));
    }
    return frames;
}

Json meta_json(const Atlas &atlas) {
    Json meta{{"app", "snugpack"}, {"version", "1"}};
    if (atlas.is_premultiplied) meta["premultipliedAlpha"] = true;
    return meta;
}

std::vector<DataText> linked_json_files(const Atlas &atlas,
                                        JsonLines (*print_frames)(const Atlas &, const AtlasPage &)) {
    std::vector<DataText> files = for_each_page(atlas, [&](const AtlasPage &page) {
        // Any page should lead to all the others, but such lists grow with the square of the page count.
        constexpr size_t kMaxPagesFullyLinked = 256;
        const bool has_links = atlas.pages.size() <= kMaxPagesFullyLinked || &page == atlas.pages.data();
        return linked_json(atlas, page, print_frames(atlas, page), page.animations,
                           has_links ? data_names(atlas, &page) : std::vector<std::string>());
    });
    if (atlas.pages.size() == 1) return files;
    // Pixi takes no sheet without an image, and loads the first page only once.
    std::vector<size_t> all(atlas.animations.size());
    std::iota(all.begin(), all.end(), 0);
    files.push_back({atlas.data_name, linked_json(atlas, atlas.pages[0], print_frames(atlas, {}), all,
                                                  data_names(atlas, nullptr))});
    return files;
}

} // namespace snug::tool
