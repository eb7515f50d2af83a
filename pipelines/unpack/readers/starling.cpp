// The XML of Starling and Sparrow.
#include "pipelines/unpack/readers/readers.h"
#include "pipelines/unpack/readers/values.h"

namespace snug::tool::unpack {
namespace {

// A rotated frame's width and height are given as stored.
Frame starling_frame(pugi::xml_node entry) {
    const auto pixels = [&](const char *key, const char *otherwise) {
        return parse_pixels(entry.attribute(key).as_string(otherwise), 1, key)[0];
    };
    Rect at{pixels("x", "0"), pixels("y", "0"), pixels("width", ""), pixels("height", "")};
    const bool is_rotated = entry.attribute("rotated").as_bool();
    if (is_rotated) std::swap(at.w, at.h);
    Frame frame = untrimmed_frame(at);
    frame.turns_right = is_rotated ? 1 : 0;
    if (const Size source{pixels("frameWidth", "0"), pixels("frameHeight", "0")};
        source.w > 0 && source.h > 0) {
        frame.source = source;
        frame.kept.x = -pixels("frameX", "0");
        frame.kept.y = -pixels("frameY", "0");
    }
    if ((entry.attribute("pivotX") || entry.attribute("pivotY")) && frame.source.w > 0 && frame.source.h > 0)
        frame.pivot = {entry.attribute("pivotX").as_double() / frame.source.w,
                       entry.attribute("pivotY").as_double() / frame.source.h};
    return frame;
}

} // namespace

std::optional<Contents> read_starling(pugi::xml_node root) {
    if (std::string_view(root.name()) != "TextureAtlas") return std::nullopt;
    Contents contents{{Page{root.attribute("imagePath").value(), {}, false, {}}}, {}, {"starling"}};
    for (const pugi::xml_node entry : root.children("SubTexture"))
        add_frame(contents.pages[0], entry.attribute("name").value(), [&] { return starling_frame(entry); });
    return contents;
}

} // namespace snug::tool::unpack
