// TexturePacker's JSON and its kin: frames as a hash or an array (Pixi, Aseprite), or a list of textures that
// each have frames (Phaser's multiatlas).
#include "unpack/readers/readers.h"
#include "unpack/readers/values.h"

#include <nlohmann/json.hpp>

namespace snug::tool::unpack {
namespace {

using Json = nlohmann::json;

std::string text_or(const Json &value, std::string otherwise) {
    return value.is_string() ? value.get<std::string>() : std::move(otherwise);
}

// Templates of some tools write flags as numbers or in quotes.
bool is_true(const Json &value) {
    if (value.is_boolean()) return value.get<bool>();
    return value.is_string() ? value == "true" : value == 1;
}

// From a list of lists of numbers.
std::vector<int32_t> flat_list(const Json &entry, const char *key) {
    std::vector<int32_t> numbers;
    for (const Json &list : member(entry, key))
        for (const Json &number : list) numbers.push_back(pixels_from(number, key));
    return numbers;
}

// A rotated frame's size is given upright.
Frame json_frame(const Json &entry) {
    const Json &at = member(entry, "frame");
    if (!at.is_object()) throw Error("it has no \"frame\" with x, y, w and h");
    Frame frame =
        untrimmed_frame({pixels_in(at, "x"), pixels_in(at, "y"), pixels_in(at, "w"), pixels_in(at, "h")});
    frame.turns_right = is_true(member(entry, "rotated")) ? 1 : 0;
    if (entry.contains("verticesUV"))
        frame.mesh = std::make_shared<Mesh>(flat_list(entry, "verticesUV"), flat_list(entry, "triangles"));
    if (const Json &trimmed = member(entry, "trimmed"); !trimmed.is_null() && !is_true(trimmed)) return frame;
    if (const Json &offset = member(entry, "spriteSourceSize"); !offset.is_null()) {
        frame.kept.x = pixels_in(offset, "x");
        frame.kept.y = pixels_in(offset, "y");
    }
    frame.source = {frame.kept.x + frame.kept.w, frame.kept.y + frame.kept.h};
    if (const Json &size = member(entry, "sourceSize"); !size.is_null())
        frame.source = {pixels_in(size, "w"), pixels_in(size, "h")};
    return frame;
}

Page json_page(const Json &frames, const Json &about) {
    if (!frames.is_structured()) throw Error("\"frames\" is neither an object nor an array");
    Page page{text_or(member(about, "image"), ""), {}, is_true(member(about, "premultipliedAlpha")), {}};
    if (const Json &size = member(about, "size"); size.contains("w") && size.contains("h"))
        page.size = {pixels_in(size, "w"), pixels_in(size, "h")};
    // The key in an array is the entry's number.
    for (const auto &entry : frames.items())
        add_frame(page,
                  frames.is_array() ? text_or(member(entry.value(), "filename"), entry.key()) : entry.key(),
                  [&] { return json_frame(entry.value()); });
    return page;
}

} // namespace

std::optional<Contents> read_json_frames(const Json &root) {
    const Json &meta = member(root, "meta");
    Contents contents;
    if (const Json &textures = member(root, "textures"); textures.is_array()) {
        for (const Json &texture : textures) {
            contents.pages.push_back(json_page(member(texture, "frames"), texture));
            contents.pages.back().premultiplied |= is_true(member(meta, "premultipliedAlpha"));
        }
    } else if (root.contains("frames")) {
        contents.pages.push_back(json_page(root["frames"], meta));
    } else {
        return std::nullopt;
    }
    for (const Json &file : member(meta, "related_multi_packs"))
        if (file.is_string()) contents.related_files.push_back(file.get<std::string>());
    return contents;
}

} // namespace snug::tool::unpack
