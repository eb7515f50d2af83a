#include "pipelines/sheet/dedupe.h"

#include "pipelines/sheet/nine_patch.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

// Skins often keep tab.png beside the tab.9.png that was made of it, and most formats call both "tab".
void drop_twins_of_nine_patches(std::vector<std::vector<Trimmed>> &of_sources, const Exporter &format,
                                Notices &notices) {
    std::unordered_map<std::string, const Sprite *> patches;
    for (const std::vector<Trimmed> &of_source : of_sources)
        if (const Sprite *sprite = of_source.size() == 1 ? &of_source[0].sprite : nullptr;
            sprite && sprite->nine_slice && has_nine_patch_name(sprite->name))
            patches.emplace(bare_name(name_of(*sprite)), sprite);
    if (patches.empty()) return;
    for (std::vector<Trimmed> &of_source : of_sources) {
        if (of_source.size() != 1 || has_nine_patch_name(of_source[0].sprite.name)) continue;
        const Sprite &plain = of_source[0].sprite;
        const auto patch = patches.find(bare_name(name_of(plain)));
        if (patch == patches.end() ||
            format.frame_name(name_of(plain)) != format.frame_name(name_of(*patch->second)))
            continue;
        notices.omission(fmt::format("skipped {}: {} has its name in {}, and is a nine-patch",
                                     plain.source->path, patch->second->source->path, format.name),
                         plain.source->path);
        of_source.clear();
    }
}

} // namespace

// Regions are numbered in the order of the sources, whichever thread met them first.
Sprites dedupe(std::vector<std::vector<Trimmed>> of_sources, bool merges, const Exporter &format,
               Notices &notices) {
    drop_twins_of_nine_patches(of_sources, format, notices);
    Sprites all;
    std::map<Digest, size_t> numbers;
    for (std::vector<Trimmed> &of_source : of_sources)
        for (auto &[sprite, digest, pixels] : of_source) {
            const SpriteSettings &settings = *sprite.source->settings;
            // Engines slice a region as it lies on the page, so it must be upright.
            // A normal map's directions would not turn with it.
            const bool has_companion = std::ranges::any_of(
                sprite.source->companions, [](const CompanionSource &map) { return !map.path.empty(); });
            sprite.may_rotate =
                settings.rotate && format.turn != Turn::kNone && !sprite.nine_slice && !has_companion;
            sprite.region =
                merges ? numbers.emplace(digest, all.regions.size()).first->second : all.regions.size();
            if (sprite.region == all.regions.size()) {
                all.regions.push_back({{sprite.kept.w, sprite.kept.h},
                                       settings.extrude,
                                       true,
                                       digest.first,
                                       settings.keeps_colour});
                all.pixels.emplace_back();
            }
            all.regions[sprite.region].may_rotate &= sprite.may_rotate;
            if (pixels) all.pixels[sprite.region] = std::move(pixels);
            all.sprites.push_back(std::move(sprite));
        }
    return all;
}

} // namespace snug::tool
