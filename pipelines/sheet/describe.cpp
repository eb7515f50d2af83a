#include "pipelines/sheet/describe.h"

#include "pipelines/pages/packing.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace snug::tool {
namespace {

void add_animation(Atlas &atlas, const Animation &animation, const std::vector<FrameIndex> &frame_of) {
    AtlasAnimation listed{animation.name,
                          {},
                          animation.timing,
                          animation.shares_prefix,
                          animation.kind == AnimationKind::kNumberedFiles};
    for (const size_t sprite : animation.sprites) listed.frames.push_back(frame_of[sprite]);
    const size_t page = listed.frames[0].page;
    if (std::ranges::all_of(listed.frames, [&](FrameIndex frame) { return frame.page == page; }))
        atlas.pages[page].animations.push_back(atlas.animations.size());
    atlas.animations.push_back(std::move(listed));
}

} // namespace

void add_frames(Atlas &atlas, const Sprites &sprites, const std::vector<std::string> &frame_names,
                const std::vector<Animation> &animations, const Arrangement &arrangement,
                const Cells &cells) {
    const auto tile_of = [&](size_t i) { return arrangement.tiles ? arrangement.tile_numbers[i] : 0; };
    std::vector<size_t> order(frame_names.size());
    std::iota(order.begin(), order.end(), 0);
    if (arrangement.tiles) std::ranges::sort(order, {}, tile_of);
    atlas.tiles = arrangement.tiles;
    std::vector<FrameIndex> frame_of(order.size());
    for (const size_t i : order) {
        const Sprite &sprite = sprites.sprites[i];
        const Placement &at = arrangement.places[arrangement.slots.of_sprite[i]];
        const int32_t inset = cells.inset(sprites.regions[sprite.region]);
        std::vector<Frame> &frames = atlas.pages[size_t(at.page)].frames;
        frame_of[i] = {size_t(at.page), frames.size()};
        frames.push_back({frame_names[i], sprite.name, at.x * cells.unit() + inset,
                          at.y * cells.unit() + inset, at.rotated, sprite.source_size, sprite.kept,
                          sprite.pivot, sprite.nine_slice, sprite.source->settings->animations,
                          sprite.frame ? sprite.frame->duration : 0, tile_of(i)});
    }
    for (const Animation &animation : animations) add_animation(atlas, animation, frame_of);
}

double waste_of(const Sprites &sprites, const Arrangement &arrangement) {
    double page_pixels = 0;
    for (const Size page : arrangement.pages) page_pixels += double(page.w) * page.h;
    double used_pixels = 0;
    for (const Slot &slot : arrangement.slots.slots) {
        const Size size = sprites.regions[slot.region].size;
        used_pixels += double(size.w) * size.h;
    }
    return 1 - used_pixels / page_pixels;
}

std::string summarise(const Sprites &sprites, const Arrangement &arrangement) {
    const size_t duplicates = sprites.sprites.size() - sprites.regions.size();
    return fmt::format(
        "{}{} on {}", counted(sprites.sprites.size(), "sprite"),
        duplicates > 0 ? fmt::format(" ({})", counted(duplicates, "duplicate")) : "",
        describe_pages(arrangement.pages, waste_of(sprites, arrangement), arrangement.is_optimal));
}

} // namespace snug::tool
