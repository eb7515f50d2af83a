// The XML of Starling and Sparrow. An animation is all names of one page with a given prefix, sorted as text.
#include "pipelines/sheet/exporters/exporter.h"
#include "support/xml.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace snug::tool {
namespace {

void add_sub_texture(pugi::xml_node root, const std::string &name, const Frame &frame) {
    pugi::xml_node node = root.append_child("SubTexture");
    const auto set = [&](const char *key, auto value) { node.append_attribute(key) = value; };
    set("name", name.c_str());
    set("x", frame.x);
    set("y", frame.y);
    set("width", frame.size_on_page().w);
    set("height", frame.size_on_page().h);
    if (frame.rotated) set("rotated", true);
    if (frame.is_trimmed()) {
        set("frameX", -frame.kept.x);
        set("frameY", -frame.kept.y);
        set("frameWidth", frame.source_size.w);
        set("frameHeight", frame.source_size.h);
    }
    if (!frame.pivot) return;
    set("pivotX", fmt::format("{:g}", frame.pivot->x * frame.source_size.w).c_str());
    set("pivotY", fmt::format("{:g}", frame.pivot->y * frame.source_size.h).c_str());
}

// Whether the text before its frames' numbers finds them and nothing else. `names` are sorted.
bool has_own_prefix(const Atlas &atlas, const AtlasAnimation &animation,
                    const std::vector<std::string_view> &names) {
    if (!animation.shares_prefix) return false;
    const std::string_view first = atlas.frame(animation.frames[0]).name;
    const std::string_view last = atlas.frame(animation.frames.back()).name;
    std::string_view prefix = first.substr(0, size_t(std::ranges::mismatch(first, last).in1 - first.begin()));
    if (prefix != first) prefix = prefix.substr(0, prefix.find_last_not_of("0123456789") + 1);
    const auto start = [&](std::string_view name) { return name.substr(0, prefix.size()); };
    return size_t(std::ranges::upper_bound(names, prefix, {}, start) -
                  std::ranges::lower_bound(names, prefix)) == animation.frames.size();
}

std::vector<DataText> write_starling(const Atlas &atlas, Notices &notices) {
    std::vector<std::string_view> names;
    for (const AtlasPage &page : atlas.pages)
        for (const Frame &frame : page.frames) names.emplace_back(frame.name);
    std::ranges::sort(names);
    // Frames whose own names have no prefix to ask for get a second name.
    std::map<const AtlasPage *, std::vector<std::pair<std::string, const Frame *>>> aliases;
    for (const AtlasAnimation &animation : atlas.animations) {
        const std::vector<FrameIndex> &frames = animation.frames;
        const size_t digits = std::to_string(frames.size()).size();
        const bool needs_aliases = !has_own_prefix(atlas, animation, names);
        for (size_t i = 0; i < frames.size() && needs_aliases; ++i)
            aliases[&atlas.pages[frames[i].page]].emplace_back(
                fmt::format("{}{}{:0{}}", animation.name, kFrameSeparator, i, digits),
                &atlas.frame(frames[i]));
        if (std::ranges::any_of(frames, [&](FrameIndex frame) { return frame.page != frames[0].page; }))
            notices.omission(
                fmt::format(
                    "the animation \"{}\" is split over pages, so only an AssetManager that holds them all "
                    "finds every frame",
                    animation.name),
                {}, "raise --max-size");
    }
    return for_each_page(atlas, [&](const AtlasPage &page) {
        pugi::xml_document document;
        pugi::xml_node root = start_xml(document, "TextureAtlas");
        root.append_attribute("imagePath") = page.image_name.c_str();
        root.append_attribute("width") = page.size.w;
        root.append_attribute("height") = page.size.h;
        for (const Frame &frame : page.frames) add_sub_texture(root, frame.name, frame);
        for (const auto &[name, frame] : aliases[&page]) add_sub_texture(root, name, *frame);
        return print_xml(document);
    });
}

} // namespace

extern constexpr Exporter kStarling{.name = "starling",
                                    .data = {".xml", true, kSealInXmlComment},
                                    .write = write_starling,
                                    .turn = Turn::kClockwise,
                                    .has_pivots = true,
                                    .has_durations = false,
                                    .keeps_animations_on_one_page = true,
                                    .sorts_frames_as_text = true,
                                    .takes_premultiplied = false,
                                    .image_formats = "png jpeg",
                                    .frame_name = bare_name,
                                    .refuses = refuses_control_characters};

} // namespace snug::tool
