#include "pipelines/unpack/project_text.h"

#include "imaging/image.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <map>
#include <unordered_map>

namespace snug::tool::unpack {
namespace {

// A JSON string is a TOML string too. A project file takes no control characters.
std::string toml_string(std::string_view text) {
    return nlohmann::json(printable(text)).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string toml_list(const std::vector<std::string> &items) {
    constexpr size_t kMaxOnOneLine = 3;
    if (items.size() <= kMaxOnOneLine) return fmt::format("[{}]", fmt::join(items, ", "));
    return fmt::format("[\n    {},\n]", fmt::join(items, ",\n    "));
}

std::string pattern_for(const std::string &file) {
    std::string pattern = "/";
    for (const char c : file) pattern.append(contains("*?[", std::string_view(&c, 1)) ? "\\" : "") += c;
    return toml_string(pattern);
}

bool leaves_a_centre(const Insets &insets, Size size) {
    return std::ranges::min(insets) >= 0 && insets[0] + insets[2] < size.w && insets[1] + insets[3] < size.h;
}

std::string pivot_key(const Frame &frame) {
    const auto [x, y] = *frame.pivot;
    const auto is_within = [](double a, double b, double limit) {
        return std::abs(a) < limit && std::abs(b) < limit;
    };
    if (is_within(x, y, 2)) return fmt::format("pivot = [{:.15g}, {:.15g}]\n", x, y);
    const double left = x * frame.source.w, top = y * frame.source.h;
    return is_within(left, top, SNUG_MAX_SIDE)
               ? fmt::format("pivot = [\"{:.15g}px\", \"{:.15g}px\"]\n", left, top)
               : "";
}

// Those that its file cannot say.
std::string shape_keys(const Sprite &sprite, Notices &notices) {
    const Frame &frame = *sprite.frame;
    std::string keys = frame.pivot ? pivot_key(frame) : "";
    if (!frame.borders) return keys;
    if (!leaves_a_centre(*frame.borders, frame.source)) {
        notices.omission(
            fmt::format("{}: its nine-slice borders leave no centre, so they are left out", sprite.file),
            sprite.file);
        return keys;
    }
    keys += fmt::format("nine-slice = [{}]\n", fmt::join(*frame.borders, ", "));
    if (frame.padding && leaves_a_centre(*frame.padding, frame.source))
        keys += fmt::format("nine-slice-padding = [{}]\n", fmt::join(*frame.padding, ", "));
    return keys;
}

// What must follow the file's stem to give the frame's name, if the format would not by itself.
std::string extension_key(const Sprite &sprite, std::string_view format) {
    const std::string_view file = sprite.file, name = sprite.frame->name;
    const std::string_view stem = file.substr(0, file.rfind('.'));
    const bool keeps_extensions = format.starts_with("json") || format == "phaser" || format == "cocos";
    if (!name.starts_with(stem) || name == (keeps_extensions ? file : stem)) return {};
    return fmt::format("extension = {}\n", toml_string(name.substr(stem.size())));
}

// Such as fire#1.png, which is what an animated file's frames are called.
bool is_later_frame(std::string_view file) {
    const std::string_view stem = file.substr(0, file.rfind('.'));
    return !stem.ends_with('#') && stem.substr(0, stem.find_last_not_of("0123456789") + 1).ends_with('#');
}

std::string animation_tables(std::span<const Sprite> sprites, const Recipe &recipe, Notices &notices) {
    std::unordered_map<std::string_view, std::vector<const Sprite *>> by_name;
    for (const Sprite &sprite : sprites) by_name[sprite.frame->name].push_back(&sprite);
    std::string text;
    std::map<std::string, size_t> uses;
    for (const Animation &animation : recipe.animations) {
        std::vector<std::string> files;
        std::vector<int32_t> durations;
        for (const AnimationFrame &frame : animation.frames) {
            if (frame.repeat >= by_name[frame.name].size()) {
                notices.omission(
                    fmt::format("the animation \"{}\" names frames that are not there", animation.name));
                continue;
            }
            files.push_back(toml_string(by_name[frame.name][frame.repeat]->file));
            durations.push_back(frame.duration > 0 ? frame.duration : kUsualFrameDuration);
        }
        if (files.empty()) continue;
        const std::string name = animation.name.empty() ? "unnamed" : printable(animation.name);
        const size_t use = ++uses[name];
        text += fmt::format("\n[[atlas.animation]]\nname = {}\nframes = {}\n",
                            toml_string(use > 1 ? fmt::format("{}~{}", name, use) : name), toml_list(files));
        if (std::ranges::any_of(durations, [](int32_t duration) { return duration != kUsualFrameDuration; }))
            text += fmt::format("durations = [{}]\n", fmt::join(durations, ", "));
        if (animation.plays > 0) text += fmt::format("plays = {}\n", animation.plays);
    }
    return text;
}

std::string atlas_table(std::span<const Sprite> sprites, const Recipe &recipe,
                        const std::string &atlas_name) {
    constexpr int32_t kUsualPageSide = 2048;
    // A folder's hidden files are passed over unless they are named.
    std::vector<std::string> inputs{toml_string(".")};
    for (const Sprite &sprite : sprites)
        if (sprite.file.starts_with('.') && !contains(sprite.file, "/"))
            inputs.push_back(toml_string(sprite.file));
    std::string text = fmt::format("version = 1\n\n[[atlas]]\ninputs = {}\noutput = {}\nformat = \"{}\"\n",
                                   toml_list(inputs), toml_string("packed/" + atlas_name), recipe.format);
    const auto add_if_any = [&](const char *key, auto holds) {
        if (std::ranges::any_of(sprites, holds)) text += key;
    };
    add_if_any("rotate = true\n", [](const Sprite &sprite) { return sprite.frame->turns_right != 0; });
    add_if_any("premultiply = true\n", [](const Sprite &sprite) { return sprite.on->page.premultiplied; });
    // Its frame of marks is gone, and what is left could look like one.
    add_if_any("nine-patch = false\n",
               [](const Sprite &sprite) { return ascii_lower(sprite.file).ends_with(".9.png"); });
    if (!recipe.has_numbered_animations && recipe.format != "starling") text += "animations = false\n";
    if (recipe.scale != 1) text += fmt::format("source-scale = {}\n", recipe.scale);
    int32_t side = 0;
    for (const Sprite &sprite : sprites) {
        const Rect region = sprite.frame->region();
        const Size page = sprite.on->page.size.value_or(Size{});
        side = std::max({side, page.w, page.h, region.x + region.w, region.y + region.h});
    }
    if (side > kUsualPageSide) text += fmt::format("max-size = {}\n", std::min(side, SNUG_MAX_SIDE));
    return text;
}

} // namespace

std::optional<std::string> project_text(std::span<const Sprite> sprites, const Recipe &recipe,
                                        const std::string &atlas_name, bool shares_folder, Notices &notices) {
    for (const std::string &loss : recipe.losses) notices.omission(loss);
    const std::string animations = animation_tables(sprites, recipe, notices);
    bool is_needed = !animations.empty() || recipe.has_numbered_animations;
    std::map<std::string, std::vector<std::string>> patterns_by_keys;
    for (const Sprite &sprite : sprites) {
        const std::string keys = shape_keys(sprite, notices);
        is_needed |= !keys.empty();
        if (recipe.has_numbered_animations && is_later_frame(sprite.file))
            patterns_by_keys["animations = false\n"].push_back(pattern_for(sprite.file));
        patterns_by_keys[keys].push_back(pattern_for(sprite.file));
        if (sprite.has_stored_margin && !sprite.frame->borders)
            patterns_by_keys["trim = false\n"].push_back(pattern_for(sprite.file));
        patterns_by_keys[extension_key(sprite, recipe.format)].push_back(pattern_for(sprite.file));
    }
    if (!is_needed) return std::nullopt;

    patterns_by_keys.erase("");
    std::string text = atlas_table(sprites, recipe, atlas_name);
    if (shares_folder) {
        std::vector<std::string> patterns(sprites.size());
        std::ranges::transform(sprites, patterns.begin(), pattern_for, &Sprite::file);
        text += fmt::format("include = {}\n", toml_list(patterns));
    }
    for (const auto &[keys, patterns] : patterns_by_keys)
        text += fmt::format("\n[[atlas.sprites]]\nmatch = {}\n{}",
                            patterns.size() == sprites.size() ? "\"*\"" : toml_list(patterns), keys);
    return text + animations;
}

} // namespace snug::tool::unpack
