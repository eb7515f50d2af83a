#include "sheet/formats/json.h"

#include <fmt/format.h>

namespace snug::tool {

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
    return text;
}

JsonLines frame_array_json(const AtlasPage &page) {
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

Json page_meta_json(const Atlas &atlas, const AtlasPage &page) {
    Json meta = meta_json(atlas);
    meta["image"] = page.image_name;
    meta["format"] = "RGBA8888";
    meta["size"] = {{"w", page.size.w}, {"h", page.size.h}};
    meta["scale"] = fmt::format("{}", atlas.scale);
    // Any page should lead to all the others, but such lists grow with the square of the page count.
    constexpr size_t kMostPagesFullyLinked = 256;
    if (atlas.pages.size() > kMostPagesFullyLinked && &page != atlas.pages.data()) return meta;
    for (const AtlasPage &other : atlas.pages)
        if (&other != &page) meta["related_multi_packs"].push_back(other.data_name);
    return meta;
}

std::string animations_json(const AtlasPage &page) {
    if (page.animations.empty()) return {};
    JsonLines animations('{');
    for (const FrameSequence &animation : page.animations) animations.add(animation.name, animation.frames);
    return fmt::format("\"animations\": {},\n", animations.text());
}

} // namespace snug::tool
