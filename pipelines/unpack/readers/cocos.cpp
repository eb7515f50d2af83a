// The property list of cocos2d, in its formats 0 to 3. A frame's keys tell which it is in.
#include "pipelines/unpack/readers/readers.h"
#include "pipelines/unpack/readers/values.h"

namespace snug::tool::unpack {
namespace {

// Null if there is none.
pugi::xml_node value_of(pugi::xml_node dictionary, std::string_view name) {
    for (const pugi::xml_node key : dictionary.children("key"))
        if (name == key.child_value()) return key.next_sibling();
    return {};
}

class Dictionary {
  public:
    explicit Dictionary(pugi::xml_node node) : node_(node) {}

    bool has(const char *key) const { return !value_of(node_, key).empty(); }
    const char *text(const char *key) const { return value_of(node_, key).child_value(); }
    bool flag(const char *key) const {
        const pugi::xml_node value = value_of(node_, key);
        return std::string_view(value.name()) == "true" || value.text().as_bool();
    }
    std::vector<double> numbers(const char *key, size_t count) const {
        return parse_numbers(text(key), count, key);
    }
    std::vector<int32_t> pixels(const char *key, size_t count) const {
        return parse_pixels(text(key), count, key);
    }
    Size size(const char *key) const {
        const std::vector<int32_t> sides = pixels(key, 2);
        return {sides[0], sides[1]};
    }
    Rect rect(const char *key) const {
        const std::vector<int32_t> sides = pixels(key, 4);
        return {sides[0], sides[1], sides[2], sides[3]};
    }

  private:
    pugi::xml_node node_;
};

// `offset` runs from the source's centre to that of the kept part, with y up.
void place_in_source(Frame &frame, Size source, const std::vector<double> &offset) {
    if (source.w != 0 || source.h != 0) frame.source = source;
    frame.kept.x = to_pixels((frame.source.w - frame.kept.w) / 2.0 + offset[0], "the offset");
    frame.kept.y = to_pixels((frame.source.h - frame.kept.h) / 2.0 - offset[1], "the offset");
}

Frame format_0_frame(const Dictionary &entry) {
    const auto pixels = [&](const char *key) { return entry.pixels(key, 1)[0]; };
    const auto number_or_0 = [&](const char *key) { return entry.has(key) ? entry.numbers(key, 1)[0] : 0; };
    const auto side = [&](const char *key) { return std::abs(to_pixels(number_or_0(key), key)); };
    Frame frame = untrimmed_frame({pixels("x"), pixels("y"), pixels("width"), pixels("height")});
    place_in_source(frame, {side("originalWidth"), side("originalHeight")},
                    {number_or_0("offsetX"), number_or_0("offsetY")});
    return frame;
}

Frame format_2_frame(const Dictionary &entry) {
    Frame frame = untrimmed_frame(entry.rect("frame"));
    frame.turns_right = entry.flag("rotated") ? 1 : 0;
    place_in_source(frame, entry.size("sourceSize"), entry.numbers("offset", 2));
    // TexturePacker rounds the offset to whole pixels, but also writes the exact corner.
    // Zwoptex can leave only a point there.
    if (std::ranges::count(std::string_view(entry.text("sourceColorRect")), ',') == 3)
        if (const Rect exact = entry.rect("sourceColorRect");
            std::abs(exact.x - frame.kept.x) <= 1 && std::abs(exact.y - frame.kept.y) <= 1)
            frame.kept = {exact.x, exact.y, frame.kept.w, frame.kept.h};
    return frame;
}

// As in the engine, the size in textureRect is not used: some tools give it as stored.
Frame format_3_frame(const Dictionary &entry) {
    const Rect at = entry.rect("textureRect");
    const Size size = entry.size("spriteSize");
    Frame frame = untrimmed_frame({at.x, at.y, size.w, size.h});
    frame.turns_right = entry.flag("textureRotated") ? 1 : 0;
    if (entry.has("verticesUV"))
        frame.mesh = std::make_shared<Mesh>(entry.pixels("verticesUV", kAnyCount),
                                            entry.pixels("triangles", kAnyCount));
    place_in_source(frame, entry.size("spriteSourceSize"), entry.numbers("spriteOffset", 2));
    return frame;
}

Frame cocos_frame(const Dictionary &entry) {
    Frame frame = entry.has("frame") ? format_2_frame(entry)
                  : entry.has("x")   ? format_0_frame(entry)
                                     : format_3_frame(entry);
    if (entry.has("anchor")) {
        const std::vector<double> anchor = entry.numbers("anchor", 2);
        frame.pivot = {anchor[0], 1 - anchor[1]};
    }
    return frame;
}

// The AnimationCache's format 1 lists names, and its format 2 dictionaries.
Animation cocos_animation(const char *name, pugi::xml_node entry) {
    const auto number = [](pugi::xml_node in, const char *key) {
        return value_of(in, key).text().as_double();
    };
    const double unit = 1000 * std::max(number(entry, "delay"), number(entry, "delayPerUnit"));
    // A game repeats one for ever with an action of its own, so a single loop says nothing.
    const int32_t loops = count_from(number(entry, "loops"));
    Animation animation{name, {}, loops > 1 ? loops : 0};
    for (const pugi::xml_node frame : value_of(entry, "frames").children()) {
        const pugi::xml_node inner = value_of(frame, "spriteframe");
        animation.frames.push_back({inner ? inner.child_value() : frame.child_value(), 0,
                                    count_from(unit * (inner ? number(frame, "delayUnits") : 1))});
    }
    return animation;
}

} // namespace

std::optional<Contents> read_cocos(pugi::xml_node root) {
    if (std::string_view(root.name()) != "plist") return std::nullopt;
    const pugi::xml_node frames = value_of(root.child("dict"), "frames");
    Contents contents{{}, {}, {"cocos"}};
    for (const pugi::xml_node key : value_of(root.child("dict"), "animations").children("key"))
        contents.recipe.animations.push_back(cocos_animation(key.child_value(), key.next_sibling()));
    for (const pugi::xml_node sheet :
         value_of(value_of(root.child("dict"), "properties"), "spritesheets").children("string"))
        if (frames.empty()) contents.related_files.emplace_back(sheet.child_value());
    if (!contents.related_files.empty()) return contents;
    if (frames.empty()) throw Error("this property list has no key \"frames\", so it is not an atlas");
    const Dictionary metadata(value_of(root.child("dict"), "metadata"));
    contents.pages.push_back({metadata.text("textureFileName"), {}, metadata.flag("premultiplyAlpha"), {}});
    Page &page = contents.pages[0];
    if (metadata.has("size")) page.size = metadata.size("size");
    for (const pugi::xml_node key : frames.children("key")) {
        add_frame(page, key.child_value(), [&] { return cocos_frame(Dictionary(key.next_sibling())); });
        Frame twin = page.frames.back();
        twin.name.clear();
        for (const pugi::xml_node alias : value_of(key.next_sibling(), "aliases").children("string"))
            add_frame(page, alias.child_value(), [&] { return twin; });
    }
    return contents;
}

} // namespace snug::tool::unpack
