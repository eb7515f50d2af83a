#include "pipelines/unpack/readers/json_animations.h"

#include "pipelines/unpack/readers/values.h"
#include "support/names.h"

#include <nlohmann/json.hpp>

#include <map>
#include <unordered_map>

namespace snug::tool::unpack {
namespace {

int32_t count_in(const Json &object, const char *key) {
    return count_from(number_in(object, key).value_or(0));
}

Animation phaser_animation(const Json &anim) {
    const double rate = number_in(anim, "frameRate").value_or(24);
    Animation animation{
        text_or(member(anim, "key"), ""), {}, count_from(number_in(anim, "repeat").value_or(0) + 1)};
    for (const Json &frame : member(anim, "frames")) {
        const int32_t own = count_in(frame, "duration");
        animation.frames.push_back(
            {text_or(member(frame, "frame"), ""), 0, own > 0 || rate <= 0 ? own : count_from(1000 / rate)});
    }
    return animation;
}

// A ping-pong shows its end frames once.
Animation tag_animation(const Json &tag, std::span<const AnimationFrame> all) {
    const size_t end = std::min(size_t(count_in(tag, "to")) + 1, all.size());
    const size_t start = std::min(size_t(count_in(tag, "from")), end);
    Animation animation{text_or(member(tag, "name"), ""),
                        {all.begin() + ptrdiff_t(start), all.begin() + ptrdiff_t(end)}};
    std::vector<AnimationFrame> &frames = animation.frames;
    const std::string direction = text_or(member(tag, "direction"), "");
    if (direction.ends_with("reverse")) std::ranges::reverse(frames);
    if (direction.starts_with("pingpong"))
        for (size_t i = frames.size(); i > 2; --i) frames.push_back(frames[i - 2]);
    // There, each way of a ping-pong counts as a repeat.
    const int32_t repeats = count_from(std::strtod(text_or(member(tag, "repeat"), "").c_str(), nullptr));
    animation.plays = direction.starts_with("pingpong") ? (repeats + 1) / 2 : repeats;
    return animation;
}

// A key holds from its frame until the next key's.
void apply_slice(const Json &keys, std::span<Frame> frames) {
    std::map<size_t, const Json *> by_frame;
    for (const Json &key : keys) by_frame[size_t(count_in(key, "frame"))] = &key;
    for (size_t i = 0; i < frames.size(); ++i) {
        const auto next = by_frame.upper_bound(i);
        Frame &frame = frames[i];
        if (next == by_frame.begin() || std::min(frame.source.w, frame.source.h) < 1) continue;
        const Json &key = *std::prev(next)->second;
        const Rect bounds = rect_from(member(key, "bounds"));
        if (const Json &pivot = member(key, "pivot"); pivot.is_object())
            frame.pivot = {double(bounds.x + pixels_in(pivot, "x")) / frame.source.w,
                           double(bounds.y + pixels_in(pivot, "y")) / frame.source.h};
        if (const Json &centre = member(key, "center"); centre.is_object()) {
            const Rect inner = rect_from(centre);
            frame.borders =
                insets_around({bounds.x + inner.x, bounds.y + inner.y, inner.w, inner.h}, frame.source);
        }
    }
}

} // namespace

void read_json_animations(const Json &root, Recipe &recipe) {
    std::unordered_map<std::string, const Json *> timings;
    for (const auto &entry : member(root, "timings").items()) timings.emplace(entry.key(), &entry.value());
    for (const auto &entry : member(root, "animations").items()) {
        const Json none;
        const Json &timing = timings.contains(entry.key()) ? *timings[entry.key()] : none;
        const Json &durations = member(timing, "durations");
        Animation animation{entry.key(), {}, count_in(timing, "plays")};
        for (const Json &frame : entry.value()) {
            const size_t i = animation.frames.size();
            const bool is_timed = durations.is_array() && i < durations.size() && durations[i].is_number();
            animation.frames.push_back(
                {text_or(frame, ""), 0, is_timed ? count_from(durations[i].get<double>()) : 0});
        }
        recipe.animations.push_back(std::move(animation));
    }
    for (const Json &anim : member(root, "anims")) recipe.animations.push_back(phaser_animation(anim));
}

void read_aseprite_extras(const Json &root, Page &page, Recipe &recipe) {
    const Json &meta = member(root, "meta");
    const Json &slices = member(meta, "slices");
    if (slices.size() == 1) apply_slice(member(slices.front(), "keys"), page.frames);
    if (slices.size() > 1)
        recipe.losses.emplace_back("a sprite has one pivot and one nine-slice, so the slices are left out");

    std::vector<AnimationFrame> all;
    std::unordered_map<std::string_view, size_t> repeats;
    for (const Json &entry : root["frames"]) {
        const std::string &name = page.frames[all.size()].name;
        all.push_back({name, repeats[name]++, count_in(entry, "duration")});
    }
    size_t total = 0;
    for (const Json &tag : member(meta, "frameTags")) {
        recipe.animations.push_back(tag_animation(tag, all));
        if ((total += recipe.animations.back().frames.size()) > kMaxFrames)
            throw Error("the frames of all tags are over the limit of {}", kMaxFrames);
    }
    // Without tags, the whole file is one animation.
    if (total == 0 && all.size() > 1 && all[0].duration > 0 && member(meta, "app") != "snugpack" &&
        !root.contains("animations"))
        recipe.animations.push_back(
            {std::string(without_extension(file_name_of(page.image))), std::move(all)});
}

} // namespace snug::tool::unpack
