// cocos2d's property list, format 3.
#include "sheet/formats/format.h"
#include "support/xml.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

pugi::xml_node add_entry(pugi::xml_node dict, const std::string &key, const char *type,
                         const std::string &value = {}) {
    dict.append_child("key").text() = key.c_str();
    pugi::xml_node node = dict.append_child(type);
    if (!value.empty()) node.text() = value.c_str();
    return node;
}

std::string pair_text(double x, double y) { return fmt::format("{{{},{}}}", x, y); }

void add_cocos_frame(pugi::xml_node frames, const Frame &frame) {
    const Rect kept = frame.kept;
    const Size whole = frame.source_size;
    const pugi::xml_node entry = add_entry(frames, frame.name, "dict");
    add_entry(entry, "aliases", "array");
    if (frame.pivot)
        add_entry(entry, "anchor", "string",
                  fmt::format("{{{:g},{:g}}}", frame.pivot->x, 1 - frame.pivot->y));
    // From the source's centre to the region's, with y up. Rounding the halves would make animations jitter.
    add_entry(entry, "spriteOffset", "string",
              pair_text((2 * kept.x + kept.w - whole.w) / 2.0, (whole.h - 2 * kept.y - kept.h) / 2.0));
    add_entry(entry, "spriteSize", "string", pair_text(kept.w, kept.h));
    add_entry(entry, "spriteSourceSize", "string", pair_text(whole.w, whole.h));
    add_entry(entry, "textureRect", "string",
              fmt::format("{{{},{}}}", pair_text(frame.x, frame.y), pair_text(kept.w, kept.h)));
    add_entry(entry, "textureRotated", frame.rotated ? "true" : "false");
}

std::vector<OutputFile> write_cocos(const Atlas &atlas) {
    return for_each_page(atlas, [&](const AtlasPage &page) {
        pugi::xml_document document;
        pugi::xml_node plist = start_xml(document, "plist");
        plist.append_attribute("version") = "1.0";
        const pugi::xml_node root = plist.append_child("dict");
        const pugi::xml_node frames = add_entry(root, "frames", "dict");
        for (const Frame &frame : page.frames) add_cocos_frame(frames, frame);
        const pugi::xml_node metadata = add_entry(root, "metadata", "dict");
        add_entry(metadata, "format", "integer", "3");
        add_entry(metadata, "pixelFormat", "string", "RGBA8888");
        add_entry(metadata, "premultiplyAlpha", atlas.is_premultiplied ? "true" : "false");
        add_entry(metadata, "size", "string", pair_text(page.size.w, page.size.h));
        add_entry(metadata, "textureFileName", "string", page.image_name);
        return print_xml(document);
    });
}

// The engine looks for nine-patch marks in any frame named *.9.png, and the page holds none.
std::string cocos_name(const SpriteName &sprite) {
    return sprite.text.ends_with(".9.png") ? bare_name(sprite) + ".png" : whole_name(sprite);
}

const char *refuses_in_cocos(std::string_view name, bool is_nine_slice) {
    if (name.ends_with(".9.png") && !is_nine_slice)
        return "that ends in .9.png for a sprite without nine-patch marks";
    return refuses_control_characters(name, is_nine_slice);
}

} // namespace

constexpr Format kCocos{.name = "cocos",
                        .data = {".plist", true},
                        .write = write_cocos,
                        .turn = Turn::kClockwise,
                        .has_pivots = true,
                        .frame_name = cocos_name,
                        .refuses = refuses_in_cocos};

} // namespace snug::tool
