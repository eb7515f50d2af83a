// The XML of Starling and Sparrow. An animation is all names of one page with a given prefix, sorted as text.
#include "sheet/formats/format.h"
#include "support/xml.h"

#include <fmt/format.h>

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

std::vector<DataText> write_starling(const Atlas &atlas, Notices &notices) {
    // Frames whose own names have no prefix to ask for get a second name.
    std::map<const AtlasPage *, std::vector<std::pair<std::string, const Frame *>>> aliases;
    for (const AtlasAnimation &animation : atlas.animations) {
        const std::vector<FrameIndex> &frames = animation.frames;
        const size_t digits = std::to_string(frames.size()).size();
        for (size_t i = 0; i < frames.size() && !animation.shares_prefix; ++i)
            aliases[&atlas.pages[frames[i].page]].emplace_back(
                fmt::format("{}{}{:0{}}", animation.name, kFrameSeparator, i, digits),
                &atlas.frame(frames[i]));
        if (std::ranges::any_of(frames, [&](FrameIndex frame) { return frame.page != frames[0].page; }))
            notices.omission(fmt::format(
                "the animation \"{}\" is split over pages, so only an AssetManager that holds them all "
                "finds every frame; raise --max-size",
                animation.name));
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

constexpr Format kStarling{.name = "starling",
                           .data = {".xml", true, kSealInXmlComment},
                           .write = write_starling,
                           .turn = Turn::kClockwise,
                           .has_pivots = true,
                           .has_durations = false,
                           .keeps_animations_on_one_page = true,
                           .sorts_frames_as_text = true,
                           .takes_premultiplied = false,
                           .takes_webp = false,
                           .frame_name = bare_name,
                           .refuses = refuses_control_characters};

} // namespace snug::tool
