#include "sheet/describe.h"

#include "support/packing.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {
namespace {

void add_animation(Atlas &atlas, const Animation &animation, const std::vector<FrameIndex> &frame_of) {
    AtlasAnimation listed{animation.name, {}, animation.timing, animation.shares_prefix};
    for (const size_t sprite : animation.sprites) listed.frames.push_back(frame_of[sprite]);
    const size_t page = listed.frames[0].page;
    if (std::ranges::all_of(listed.frames, [&](FrameIndex frame) { return frame.page == page; }))
        atlas.pages[page].animations.push_back(atlas.animations.size());
    atlas.animations.push_back(std::move(listed));
}

} // namespace

Atlas describe_atlas(const PaintInput &built, double scale, std::vector<PaintedPage> pages,
                     const std::vector<std::string> &frame_names, const std::vector<Animation> &animations) {
    const SheetJob &job = built.job;
    const OutputNames &names = built.names;
    Atlas atlas{names.atlas().name,    names.variant(),
                names.data_name(0, 1), scale,
                job.premultiply,       job.scale_filter == ScaleFilter::kNearest,
                job.mip_levels > 0};
    for (size_t i = 0; i < pages.size(); ++i)
        atlas.pages.push_back({names.image_name(i, pages.size()), names.data_name(i, pages.size()),
                               built.arrangement.pages[i], std::move(pages[i].image.bytes),
                               pages[i].image.pixel_hash});
    std::vector<FrameIndex> frame_of;
    for (size_t i = 0; i < frame_names.size(); ++i) {
        const Sprite &sprite = built.sprites.sprites[i];
        const Placement &at = built.arrangement.places[built.arrangement.slots.of_sprite[i]];
        const int32_t inset = built.cells.inset(built.sprites.regions[sprite.region]);
        std::vector<Frame> &frames = atlas.pages[size_t(at.page)].frames;
        frame_of.push_back({size_t(at.page), frames.size()});
        frames.push_back({frame_names[i], sprite.name, at.x * built.cells.unit() + inset,
                          at.y * built.cells.unit() + inset, at.rotated, sprite.source_size, sprite.kept,
                          sprite.pivot, sprite.nine_slice, sprite.source->settings.animations,
                          sprite.frame ? sprite.frame->duration : 0});
    }
    for (const Animation &animation : animations) add_animation(atlas, animation, frame_of);
    return atlas;
}

std::string summarise(const PaintInput &built) {
    double page_pixels = 0;
    for (const Size page : built.arrangement.pages) page_pixels += double(page.w) * page.h;
    double used_pixels = 0;
    for (const Slot &slot : built.arrangement.slots.slots) {
        const Size size = built.sprites.regions[slot.region].size;
        used_pixels += double(size.w) * size.h;
    }
    const size_t duplicates = built.sprites.sprites.size() - built.sprites.regions.size();
    return fmt::format(
        "{}{} on {}", counted(built.sprites.sprites.size(), "sprite"),
        duplicates > 0 ? fmt::format(" ({})", counted(duplicates, "duplicate")) : "",
        describe_pages(built.arrangement.pages, 1 - used_pixels / page_pixels, built.arrangement.is_optimal));
}

} // namespace snug::tool
