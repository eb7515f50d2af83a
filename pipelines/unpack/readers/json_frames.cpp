// TexturePacker's JSON and its kin: frames as a hash or an array (Pixi, Aseprite), or a list of textures that
// each have frames (Phaser's multiatlas).
#include "pipelines/unpack/readers/json_animations.h"
#include "pipelines/unpack/readers/readers.h"
#include "pipelines/unpack/readers/values.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace snug::tool::unpack {
namespace {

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

// Aseprite's inner padding counts in "frame", on all sides, but is no part of the picture.
Rect without_inner_padding(Rect at, const Json &kept) {
    const double spare = at.w - number_in(kept, "w").value_or(at.w);
    const bool is_padded =
        spare > 0 && spare < std::min(at.w, at.h) && spare == at.h - number_in(kept, "h").value_or(at.h);
    const int32_t padding = is_padded && std::fmod(spare, 2) == 0 ? int32_t(spare / 2) : 0;
    return {at.x + padding, at.y + padding, at.w - 2 * padding, at.h - 2 * padding};
}

// A rotated frame's size is given upright.
Frame placed_json_frame(const Json &entry) {
    const Json &at = member(entry, "frame");
    if (!at.is_object()) throw Error("it has no \"frame\" with x, y, w and h");
    Frame frame = untrimmed_frame(without_inner_padding(rect_from(at), member(entry, "spriteSourceSize")));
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

Frame json_frame(const Json &entry, double scale) {
    Frame frame = placed_json_frame(entry);
    for (const char *key : {"pivot", "anchor"})
        if (const auto x = number_in(member(entry, key), "x"), y = number_in(member(entry, key), "y"); x && y)
            frame.pivot = {*x, *y};
    if (const Json &centre = member(entry, "scale9Borders"); centre.is_object())
        frame.borders = insets_around(rect_from(centre), frame.source);
    // Pixi takes these in its own units, not in the page's pixels.
    if (const Json &borders = member(entry, "borders"); borders.is_object()) {
        const auto side = [&](const char *key) {
            return to_pixels(number_in(borders, key).value_or(0) * scale, key);
        };
        frame.borders = {side("left"), side("top"), side("right"), side("bottom")};
    }
    return frame;
}

Page json_page(const Json &frames, const Json &about, Recipe &recipe) {
    recipe.scale = scale_from(member(about, "scale"));
    if (!frames.is_structured()) throw Error("\"frames\" is neither an object nor an array");
    Page page{text_or(member(about, "image"), ""), {}, is_true(member(about, "premultipliedAlpha")), {}};
    if (const Json &size = member(about, "size"); size.contains("w") && size.contains("h"))
        page.size = {pixels_in(size, "w"), pixels_in(size, "h")};
    // The key in an array is the entry's number.
    for (const auto &entry : frames.items())
        add_frame(page,
                  frames.is_array() ? text_or(member(entry.value(), "filename"), entry.key()) : entry.key(),
                  [&] { return json_frame(entry.value(), recipe.scale); });
    return page;
}

} // namespace

std::optional<Contents> read_json_frames(const Json &root) {
    const Json &meta = member(root, "meta");
    Contents contents;
    if (const Json &textures = member(root, "textures"); textures.is_array()) {
        contents.recipe.format = "phaser";
        for (const Json &texture : textures) {
            contents.pages.push_back(json_page(member(texture, "frames"), texture, contents.recipe));
            contents.pages.back().premultiplied |= is_true(member(meta, "premultipliedAlpha"));
        }
    } else if (root.contains("frames")) {
        contents.recipe.format = root["frames"].is_array() ? "json-array" : "json-hash";
        contents.pages.push_back(json_page(root["frames"], meta, contents.recipe));
        read_aseprite_extras(root, contents.pages[0], contents.recipe);
    } else {
        return std::nullopt;
    }
    read_json_animations(root, contents.recipe);
    for (const Json &file : member(meta, "related_multi_packs"))
        if (file.is_string()) contents.related_files.push_back(file.get<std::string>());
    return contents;
}

} // namespace snug::tool::unpack
