#include "sheet/describe.h"

#include "support/packing.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {
namespace {

const Placement &place_of(const PaintInput &built, size_t sprite) {
    return built.arrangement.places[built.arrangement.slots.of_sprite[sprite]];
}

} // namespace

Atlas describe_atlas(const PaintInput &built, double scale, std::vector<PaintedPage> pages,
                     const std::vector<std::string> &frame_names) {
    const SheetJob &job = built.job;
    Atlas atlas{built.names.name() + built.names.variant(), scale, job.premultiply,
                job.scale_filter == ScaleFilter::kNearest, job.mip_levels > 0};
    for (size_t i = 0; i < pages.size(); ++i)
        atlas.pages.push_back({built.names.image_name(i, pages.size()),
                               built.names.data_name(i, pages.size()), built.arrangement.pages[i],
                               std::move(pages[i].bytes)});
    for (size_t i = 0; i < frame_names.size(); ++i) {
        const Sprite &sprite = built.sprites.sprites[i];
        const SpriteSettings &settings = sprite.source->settings;
        const Placement &at = place_of(built, i);
        const int32_t inset = built.cells.inset(built.sprites.regions[sprite.region]);
        atlas.pages[size_t(at.page)].frames.push_back(
            {frame_names[i], sprite.name, at.x * built.cells.unit() + inset,
             at.y * built.cells.unit() + inset, at.rotated, sprite.source_size, sprite.kept, settings.pivot,
             sprite.nine_slice, settings.animations});
    }
    return atlas;
}

void list_animations(Atlas &atlas, const PaintInput &built, const std::vector<Animation> &animations,
                     const std::vector<std::string> &frame_names, Notices &notices) {
    for (const Animation &animation : animations) {
        const int32_t page = place_of(built, animation.sprites.front()).page;
        const auto is_there = [&](size_t sprite) { return place_of(built, sprite).page == page; };
        if (!std::ranges::all_of(animation.sprites, is_there)) {
            notices.push_back(fmt::format(
                "the animation \"{}\" is split over pages and left out, though its frames are there; {}",
                animation.name,
                built.arrangement.keeps_places ? "build once without --incremental, or raise --max-size"
                                               : "raise --max-size"));
            continue;
        }
        FrameSequence sequence{animation.name, {}};
        for (const size_t sprite : animation.sprites) sequence.frames.push_back(frame_names[sprite]);
        atlas.pages[size_t(page)].animations.push_back(std::move(sequence));
    }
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
