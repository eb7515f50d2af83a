#include "sheet/animations.h"

#include "sheet/formats/naming.h"

#include <algorithm>
#include <map>

namespace snug::tool {
namespace {

std::string without_separators(std::string_view prefix) {
    return std::string(prefix.substr(0, prefix.find_last_not_of("_-. (/") + 1));
}

} // namespace

std::vector<Animation> find_animations(const std::vector<Sprite> &sprites, const std::string &fallback) {
    std::map<std::string_view, std::vector<size_t>> by_prefix;
    for (size_t i = 0; i < sprites.size(); ++i) {
        const Sprite &sprite = sprites[i];
        const std::string_view number = frame_number(sprite.name);
        if (!number.empty() && sprite.source->settings.animations && !sprite.nine_slice)
            by_prefix[{sprite.name.data(), number.data()}].push_back(i);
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
        animations.push_back(
            {uses[short_name(prefix)] == 1 ? short_name(prefix) : std::string(prefix), std::move(frames)});
    }
    return animations;
}

} // namespace snug::tool
