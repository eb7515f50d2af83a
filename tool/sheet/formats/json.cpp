#include "sheet/formats/json.h"

#include <fmt/format.h>

namespace snug::tool {

// A rotated frame's size is given upright.
Json frame_json(const Frame &frame, Json start) {
    const Rect kept = frame.kept;
    Json entry = std::move(start);
    entry["frame"] = {{"x", frame.x}, {"y", frame.y}, {"w", kept.w}, {"h", kept.h}};
    entry["rotated"] = frame.rotated;
    entry["trimmed"] = frame.is_trimmed();
    entry["spriteSourceSize"] = {{"x", kept.x}, {"y", kept.y}, {"w", kept.w}, {"h", kept.h}};
    entry["sourceSize"] = {{"w", frame.source_size.w}, {"h", frame.source_size.h}};
    if (frame.pivot) entry["anchor"] = {{"x", frame.pivot->x}, {"y", frame.pivot->y}};
    return entry;
}

JsonLines frame_array_json(const AtlasPage &page) {
    JsonLines frames('[');
    for (const Frame &frame : page.frames) {
        Json entry = frame_json(frame, {{"filename", frame.name}});
        if (frame.nine_slice) {
            const Insets borders = frame.nine_slice->borders;
            entry["scale9Borders"] = {{"x", borders.left},
                                      {"y", borders.top},
                                      {"w", frame.kept.w - borders.left - borders.right},
                                      {"h", frame.kept.h - borders.top - borders.bottom}};
        }
        frames.add(entry);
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
