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

// All frames of a file, or of one of its cells.
struct Timeline {
    Animation whole;
    const std::vector<Clip> *clips;
};

std::vector<Timeline> timelines_of(const std::vector<Sprite> &sprites) {
    std::vector<Timeline> timelines;
    size_t first_of_file = 0;
    const std::vector<Clip> *clips = nullptr;
    for (size_t i = 0; i < sprites.size(); ++i) {
        const std::optional<FileFrame> &frame = sprites[i].frame;
        if (!frame) continue;
        if (frame->number == 0 && frame->cell == 0) {
            first_of_file = timelines.size();
            clips = frame->clips.get();
        }
        if (frame->number == 0)
            timelines.push_back(
                {{sprites[i].name, {}, AnimationKind::kAnimatedFile, {{}, frame->plays}}, clips});
        Animation &whole = timelines[first_of_file + frame->cell].whole;
        whole.sprites.push_back(i);
        whole.timing.durations.push_back(frame->duration);
    }
    return timelines;
}

// Their names are only what follows the file's: nothing, or "/walk". A second clip of that name is "/2/walk".
std::vector<Animation> animations_in(Timeline timeline) {
    Animation &whole = timeline.whole;
    whole.name.clear();
    if (!timeline.clips) return {std::move(whole)};
    std::vector<Animation> animations;
    std::map<std::string_view, size_t> uses;
    for (const Clip &clip : *timeline.clips) {
        const size_t use = ++uses[clip.name];
        Animation animation{fmt::format("{}/{}", use > 1 ? fmt::format("/{}", use) : "",
                                        clip.name.empty() ? "tag" : clip.name),
                            {},
                            AnimationKind::kListed,
                            {{}, clip.plays},
                            false};
        for (const size_t frame : clip.frames) {
            if (frame >= whole.sprites.size()) continue; // only a damaged cache says so
            animation.sprites.push_back(whole.sprites[frame]);
            animation.timing.durations.push_back(whole.timing.durations[frame]);
        }
        if (!animation.sprites.empty()) animations.push_back(std::move(animation));
    }
    return animations;
}

// Each is named after its file, and keeps the extension only if another animation has the name without it.
void add_animated_files(const std::vector<Sprite> &sprites, std::vector<Animation> &animations) {
    const size_t first = animations.size();
    std::vector<std::string> long_names;
    for (Timeline &timeline : timelines_of(sprites)) {
        const std::string file = timeline.whole.name;
        for (Animation &animation : animations_in(std::move(timeline))) {
            long_names.push_back(file + animation.name);
            animation.name.insert(0, without_extension(file));
            animations.push_back(std::move(animation));
        }
    }
    std::map<std::string, size_t> uses;
    for (const Animation &animation : animations) ++uses[animation.name];
    for (size_t i = first; i < animations.size(); ++i)
        if (uses[animations[i].name] > 1) animations[i].name = long_names[i - first];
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
