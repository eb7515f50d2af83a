// The XML of Starling and Sparrow. An animation is all names of one page with a given prefix, sorted as text.
#include "sheet/formats/format.h"
#include "support/xml.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

void add_sub_texture(pugi::xml_node root, const Frame &frame) {
    pugi::xml_node node = root.append_child("SubTexture");
    const auto set = [&](const char *key, auto value) { node.append_attribute(key) = value; };
    set("name", frame.name.c_str());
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

std::vector<OutputFile> write_starling(const Atlas &atlas) {
    return for_each_page(atlas, [](const AtlasPage &page) {
        pugi::xml_document document;
        pugi::xml_node root = start_xml(document, "TextureAtlas");
        root.append_attribute("imagePath") = page.image_name.c_str();
        root.append_attribute("width") = page.size.w;
        root.append_attribute("height") = page.size.h;
        for (const Frame &frame : page.frames) add_sub_texture(root, frame);
        return print_xml(document);
    });
}

} // namespace

constexpr Format kStarling{.name = "starling",
                           .data = {".xml", true},
                           .write = write_starling,
                           .turn = Turn::kClockwise,
                           .has_pivots = true,
                           .keeps_animations_on_one_page = true,
                           .sorts_frames_as_text = true,
                           .takes_premultiplied = false,
                           .takes_webp = false,
                           .frame_name = bare_name,
                           .refuses = refuses_control_characters};

} // namespace snug::tool
