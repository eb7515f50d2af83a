#include "pipelines/sheet/frame_names.h"

#include "support/error.h"

#include <algorithm>
#include <unordered_map>

namespace snug::tool {
namespace {

void pad_numbers(const Animation &animation, std::vector<std::string> &names, const Exporter &format,
                 Notices &notices) {
    // An animated file's first frame has the file's own name, which sorts before the others.
    const bool is_file = animation.kind == AnimationKind::kAnimatedFile;
    const std::span<const size_t> numbered = std::span(animation.sprites).subspan(is_file ? 1 : 0);
    size_t digits = 0;
    for (const size_t sprite : numbered) digits = std::max(digits, frame_number(names[sprite]).size());
    bool is_padded = false;
    for (const size_t sprite : numbered) {
        std::string &name = names[sprite];
        const std::string_view number = frame_number(name);
        is_padded |= number.size() < digits && !is_file;
        name.insert(size_t(number.data() - name.data()), digits - number.size(), '0');
    }
    if (is_padded)
        notices.remark(fmt::format("{} sorts frames as text, so the numbers of \"{}\" get leading zeros",
                                   format.name, animation.name));
}

} // namespace

std::vector<std::string> name_frames(const std::vector<Sprite> &sprites,
                                     const std::vector<Animation> &animations, const Exporter &format,
                                     std::vector<std::string> &faults, Notices &notices) {
    std::vector<std::string> names(sprites.size());
    std::ranges::transform(sprites, names.begin(), &Sprite::name);
    for (const Animation &animation : animations) {
        if (format.sorts_frames_as_text && animation.kind != AnimationKind::kListed)
            pad_numbers(animation, names, format, notices);
        const bool needs_name = format.has_animations && !animation.shares_prefix;
        if (const char *reason = needs_name ? format.refuses(animation.name + ".png", true) : nullptr)
            faults.push_back(fmt::format("the animation \"{}\": {} cannot hold a name {}", animation.name,
                                         format.name, reason));
    }

    std::unordered_map<std::string_view, const SpriteSource *> owners;
    for (size_t i = 0; i < sprites.size(); ++i) {
        const SpriteSource &source = *sprites[i].source;
        if (const char *reason = format.refuses(names[i], sprites[i].nine_slice != nullptr)) {
            faults.push_back(fmt::format("{}: {} cannot hold a name {}; rename the file", source.path,
                                         format.name, reason));
            continue;
        }
        SpriteName name = name_of(sprites[i]);
        name.text = names[i];
        names[i] = format.frame_name(name);
        if (const auto [owner, is_new] = owners.emplace(names[i], &source); !is_new)
            faults.push_back(fmt::format(
                "{} and {} would both be named {}; rename one{}", owner->second->path, source.path, names[i],
                owner->second->name == source.name ? ", or give their common folder" : ""));
    }
    return names;
}

} // namespace snug::tool
