#include "pipelines/sheet/animations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <unordered_map>

namespace snug::tool {
namespace {

std::string without_separators(std::string_view prefix) {
    return std::string(prefix.substr(0, prefix.find_last_not_of("_-. (/") + 1));
}

// hero/walk1.png and orc/walk3.png are named walk1.png and walk3.png if both folders are inputs, but are
// still two animations. A folder for each frame is a way to keep one.
void add_by_folder(Animation whole, const std::vector<Sprite> &sprites, std::vector<Animation> &animations,
                   Notices &notices) {
    std::map<std::string_view, std::vector<size_t>> folders;
    for (const size_t i : whole.sprites) folders[sprites[i].source->root].push_back(i);
    if (folders.size() == 1 || folders.size() == whole.sprites.size())
        return animations.push_back(std::move(whole));
    // They are sorted, so the first and the last differ soonest.
    const std::string_view first = folders.begin()->first, last = folders.rbegin()->first;
    const size_t common = folder_of({first.begin(), std::ranges::mismatch(first, last).in1}).size();
    std::vector<std::string> names;
    for (const auto &[folder, frames] : folders) {
        if (frames.size() < 2) continue;
        names.push_back(std::string(folder.substr(common)) + whole.name);
        animations.push_back({names.back(), frames, AnimationKind::kNumberedFiles, {}, false});
    }
    notices.remark(
        fmt::format("the frames of \"{}\" lie in {} folders, so each folder has an animation of its own: {}",
                    whole.name, folders.size(), fmt::join(names, ", ")));
}

std::vector<Animation> numbered_animations(const std::vector<Sprite> &sprites, const std::string &fallback,
                                           Notices &notices) {
    std::map<std::string_view, std::vector<size_t>> by_prefix;
    for (size_t i = 0; i < sprites.size(); ++i) {
        const SpriteName name = name_of(sprites[i]);
        const std::string_view number = frame_number(name.text);
        if (!number.empty() && name.may_be_animated && !name.is_nine_slice && !name.is_later_frame)
            by_prefix[{name.text.data(), number.data()}].push_back(i);
    }
    std::erase_if(by_prefix, [](const auto &entry) { return entry.second.size() < 2; });

    const auto short_name = [&](std::string_view prefix) {
        const std::string name = without_separators(prefix);
        return name.empty() ? fallback : name;
    };
    std::map<std::string, size_t> uses;
    for (const auto &[prefix, frames] : by_prefix) ++uses[short_name(prefix)];
    std::vector<Animation> animations;
    for (auto &[prefix, frames] : by_prefix) {
        std::ranges::stable_sort(frames, {}, [&](size_t i) { return frame_order(sprites[i].name); });
        // walk_1 and walk/1 belong to two animations, which then keep their separators.
        const bool keeps_separator = uses[short_name(prefix)] > 1 && !prefix.empty();
        add_by_folder({keeps_separator ? std::string(prefix) : short_name(prefix), std::move(frames)},
                      sprites, animations, notices);
    }
    return animations;
}

// Each is named as its file, and keeps the extension only if another animation has the name without it.
void add_animated_files(const std::vector<Sprite> &sprites, std::vector<Animation> &animations) {
    const size_t first = animations.size();
    size_t first_of_file = first;
    for (size_t i = 0; i < sprites.size(); ++i) {
        if (!sprites[i].frame) continue;
        const auto [number, cell, duration, plays] = *sprites[i].frame;
        if (number == 0 && cell == 0) first_of_file = animations.size();
        if (number == 0)
            animations.push_back({std::string(without_extension(sprites[i].name)),
                                  {},
                                  AnimationKind::kAnimatedFile,
                                  {{}, plays}});
        animations[first_of_file + cell].sprites.push_back(i);
        animations[first_of_file + cell].timing.durations.push_back(duration);
    }
    std::map<std::string, size_t> uses;
    for (const Animation &animation : animations) ++uses[animation.name];
    for (Animation &animation : std::span(animations).subspan(first))
        if (uses[animation.name] > 1) animation.name = sprites[animation.sprites[0]].name;
}

void add_listed(const std::vector<Sprite> &sprites, std::span<const ListedAnimation> listed,
                std::vector<Animation> &animations, std::vector<std::string> &faults) {
    std::unordered_map<std::string_view, size_t> by_name;
    for (size_t i = 0; i < sprites.size(); ++i) by_name.emplace(sprites[i].name, i);
    std::unordered_map<std::string, size_t> places;
    for (size_t i = 0; i < animations.size(); ++i) places.emplace(animations[i].name, i);
    for (const ListedAnimation &each : listed) {
        Animation animation{each.name, {}, AnimationKind::kListed, each.timing, false};
        for (const std::string &frame : each.frames) {
            if (const auto found = by_name.find(frame); found != by_name.end())
                animation.sprites.push_back(found->second);
            else
                faults.push_back(fmt::format(R"({}: there is no sprite "{}" for the animation "{}")",
                                             each.place, frame, each.name));
        }
        const auto [place, is_new] = places.emplace(each.name, animations.size());
        if (is_new) animations.emplace_back();
        animations[place->second] = std::move(animation);
    }
}

} // namespace

std::vector<Animation> find_animations(const std::vector<Sprite> &sprites,
                                       std::span<const ListedAnimation> listed, const std::string &fallback,
                                       std::vector<std::string> &faults, Notices &notices) {
    std::vector<Animation> animations = numbered_animations(sprites, fallback, notices);
    add_animated_files(sprites, animations);
    if (!listed.empty()) add_listed(sprites, listed, animations, faults);
    // A folder's name can make one that another animation has.
    std::set<std::string> names;
    for (Animation &animation : animations)
        while (!names.insert(animation.name).second) animation.name += '_';
    return animations;
}

} // namespace snug::tool
