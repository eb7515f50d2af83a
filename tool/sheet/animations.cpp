#include "sheet/animations.h"

#include "sheet/formats/naming.h"

#include <algorithm>
#include <map>

namespace snug::tool {
namespace {

// Numbers of any length compare this way.
std::pair<size_t, std::string_view> value_of(std::string_view digits) {
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return {digits.size(), digits};
}

std::string without_separators(std::string_view prefix) {
    return std::string(prefix.substr(0, prefix.find_last_not_of("_-. (/") + 1));
}

} // namespace

std::string_view frame_number(std::string_view name) {
    std::string_view stem = without_ending(name);
    if (stem.ends_with(')')) stem.remove_suffix(1);
    return stem.substr(stem.find_last_not_of("0123456789") + 1);
}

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
        std::ranges::stable_sort(frames, {},
                                 [&](size_t i) { return value_of(frame_number(sprites[i].name)); });
        // walk_1 and walk/1 belong to two animations, which then keep their separators.
        animations.push_back(
            {uses[short_name(prefix)] == 1 ? short_name(prefix) : std::string(prefix), std::move(frames)});
    }
    return animations;
}

} // namespace snug::tool
