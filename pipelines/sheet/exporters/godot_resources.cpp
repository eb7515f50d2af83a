#include "pipelines/sheet/exporters/godot_resources.h"

#include "pipelines/sheet/exporters/json.h"
#include "support/text.h"

#include <algorithm>

namespace snug::tool {

std::string resource_path(std::string_view name, std::string target) {
    for (auto depth = std::ranges::count(name, '/'); depth > 0; --depth) target.insert(0, "../");
    return Json(target.starts_with("../") ? target : "./" + target).dump();
}

ResourceFolder::ResourceFolder(const Atlas &atlas) : folder_(atlas.data_name) {
    for (const AtlasPage &page : atlas.pages)
        for (const Frame &frame : page.frames) names_.insert(ascii_lower(frame.name));
}

std::string ResourceFolder::free_name(std::string name) {
    while (!names_.insert(ascii_lower(name)).second) name += '_';
    return name;
}

void ResourceFolder::add(const std::string &name, const std::string &text) {
    files_.push_back({fmt::format("{}/{}.tres", folder_, name),
                      fmt::format("{}\n; written by snugpack, version 1, as {}.tres\n", text, name)});
}

void ResourceFolder::add_sprite(const AtlasPage &page, const Frame &frame, const std::string &text) {
    add(frame.name, text);
    // Only one seal has the page's pixels, or repainting one sprite would change every file.
    if (&frame == page.frames.data())
        list_in_seal(page, files_.back());
    else
        files_.back().pages.push_back({page.image_name, std::nullopt});
}

const char *refuses_in_godot(std::string_view name, bool is_nine_slice) {
    // Godot reads a backslash as a slash, and two colons as the start of a sub-resource.
    if (contains(name, "\\") || contains(name, "::")) return "with a backslash or two colons";
    return refuses_control_characters(name, is_nine_slice);
}

} // namespace snug::tool
