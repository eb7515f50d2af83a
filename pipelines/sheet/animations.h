#pragma once

#include "pipelines/sheet/sprites.h"

namespace snug::tool {

// A file's clip counts as listed: like one in the settings, it takes any frames in any order.
enum class AnimationKind { kNumberedFiles, kAnimatedFile, kListed };

struct Animation {
    std::string name;
    std::vector<size_t> sprites;
    AnimationKind kind = AnimationKind::kNumberedFiles;
    Timing timing{};
    bool shares_prefix = true; // no other animation's frames are named like its own
};

// Of three kinds: two or more files of one folder whose names differ only in their numbers; the frames of an
// animated file, or else its clips; and those that the settings list. `fallback` names one of bare numbers.
std::vector<Animation> find_animations(const std::vector<Sprite> &sprites,
                                       std::span<const ListedAnimation> listed, const std::string &fallback,
                                       std::vector<std::string> &faults, Notices &notices);

} // namespace snug::tool
