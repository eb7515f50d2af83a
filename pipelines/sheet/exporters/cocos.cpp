// cocos2d's property list, format 3. The file with the atlas's own name is also the AnimationCache's, in its
// format 2. The engine multiplies every PNG by alpha itself.
#include "pipelines/sheet/exporters/exporter.h"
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

void add_cocos_animations(pugi::xml_node root, const Atlas &atlas) {
    const pugi::xml_node animations = add_entry(root, "animations", "dict");
    for (const AtlasAnimation &animation : atlas.animations) {
        const pugi::xml_node entry = add_entry(animations, animation.name, "dict");
        add_entry(entry, "delayPerUnit", "real", fmt::format("{}", kUsualFrameDuration / 1000.0));
        pugi::xml_node frames = add_entry(entry, "frames", "array");
        for (size_t i = 0; i < animation.frames.size(); ++i) {
            const pugi::xml_node frame = frames.append_child("dict");
            add_entry(frame, "delayUnits", "real",
                      fmt::format("{}", double(animation.duration_of(i)) / kUsualFrameDuration));
            add_entry(frame, "notification", "dict");
            add_entry(frame, "spriteframe", "string", atlas.frame(animation.frames[i]).name);
        }
        // A game repeats one for ever with an action of its own.
        add_entry(entry, "loops", "integer", std::to_string(std::max(animation.timing.plays, 1)));
        add_entry(entry, "restoreOriginalFrame", "false");
    }
    const pugi::xml_node properties = add_entry(root, "properties", "dict");
    add_entry(properties, "format", "integer", "2");
    pugi::xml_node sheets = add_entry(properties, "spritesheets", "array");
    for (const AtlasPage &page : atlas.pages) sheets.append_child("string").text() = page.data_name.c_str();
}

pugi::xml_node start_plist(pugi::xml_document &document) {
    pugi::xml_node plist = start_xml(document, "plist");
    plist.append_attribute("version") = "1.0";
    return plist.append_child("dict");
}

std::vector<DataText> write_cocos(const Atlas &atlas, Notices & /*notices*/) {
    std::vector<DataText> files = for_each_page(atlas, [&](const AtlasPage &page) {
        pugi::xml_document document;
        const pugi::xml_node root = start_plist(document);
        const pugi::xml_node frames = add_entry(root, "frames", "dict");
        for (const Frame &frame : page.frames) add_cocos_frame(frames, frame);
        const pugi::xml_node metadata = add_entry(root, "metadata", "dict");
        add_entry(metadata, "format", "integer", "3");
        add_entry(metadata, "pixelFormat", "string", "RGBA8888");
        add_entry(metadata, "premultiplyAlpha", "false");
        add_entry(metadata, "size", "string", pair_text(page.size.w, page.size.h));
        add_entry(metadata, "textureFileName", "string", page.image_name);
        if (atlas.pages.size() == 1 && !atlas.animations.empty()) add_cocos_animations(root, atlas);
        return print_xml(document);
    });
    if (atlas.pages.size() > 1 && !atlas.animations.empty()) {
        pugi::xml_document document;
        add_cocos_animations(start_plist(document), atlas);
        files.push_back({atlas.data_name, print_xml(document)});
    }
    return files;
}

// The engine looks for nine-patch marks in any frame named *.9.png, and the page holds none.
std::string cocos_name(const SpriteName &sprite) {
    return sprite.text.ends_with(".9.png") ? bare_name(sprite) + (sprite.extension ? "" : ".png")
                                           : whole_name(sprite);
}

const char *refuses_in_cocos(std::string_view name, bool is_nine_slice) {
    if (name.ends_with(".9.png") && !is_nine_slice)
        return "that ends in .9.png for a sprite without nine-patch marks";
    return refuses_control_characters(name, is_nine_slice);
}

} // namespace

extern constexpr Exporter kCocos{.name = "cocos",
                                 .data = {".plist", true, kSealInXmlComment},
                                 .write = write_cocos,
                                 .turn = Turn::kClockwise,
                                 .has_pivots = true,
                                 .takes_premultiplied = false,
                                 .image_formats = "png webp jpeg",
                                 .frame_name = cocos_name,
                                 .refuses = refuses_in_cocos};

} // namespace snug::tool
