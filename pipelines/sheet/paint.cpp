#include "pipelines/sheet/paint.h"

#include "imaging/edges.h"
#include "support/hash.h"

namespace snug::tool {
namespace {

Size as_placed(Size size, const Placement &at) { return at.rotated ? Size{size.h, size.w} : size; }

} // namespace

// Filtering reads one texel past the region, so colour also bleeds into a cell's half of the gap.
int32_t Painter::reach() const {
    constexpr int32_t kMaxReach = 2;
    return plane_.bleeds ? std::min(cells_.packing().gap, 2 * kMaxReach) * cells_.unit() / 2 : 0;
}

// A region is drawn straight onto its page, unless it needs a margin. Then a canvas holds the two together.
Patch Painter::patch_of(size_t slot) const {
    const Region &region = region_of(slot);
    const Placement &at = arrangement_.places[slot];
    const Turn turn = at.rotated ? turn_ : Turn::kNone;
    const int32_t unit = cells_.unit();
    if (!has_margin(slot)) {
        const Size size = as_placed(region.size, at);
        const int32_t inset = cells_.inset(region);
        return {slot, {at.x * unit + inset, at.y * unit + inset, size.w, size.h}, turn, region.hash};
    }
    const Size cell = as_placed(cells_.size_of(region), at);
    const Rect canvas{at.x * unit - reach(), at.y * unit - reach(), cell.w * unit + 2 * reach(),
                      cell.h * unit + 2 * reach()};
    return {slot, canvas, Turn::kNone,
            Hash().add(region.hash).add(turn).add(bleeds(slot)).add(unit).add(canvas).value()};
}

Image Painter::with_margin(size_t slot, const Image &pixels) const {
    const Region &region = region_of(slot);
    const Placement &at = arrangement_.places[slot];
    const Rect place = patch_of(slot).place;
    const Size size = as_placed(region.size, at);
    const int32_t inset = reach() + cells_.inset(region);
    Image canvas = Image::filled({place.w, place.h}, plane_.blank);
    blit(pixels, at.rotated ? turn_ : Turn::kNone, inset, inset, canvas);
    extrude_edges(canvas, {inset, inset, size.w, size.h}, region.extrude);
    if (bleeds(slot)) bleed_colour(canvas);
    return canvas;
}

std::vector<PagePlan> Painter::plan_pages(const OutputNames &names) const {
    std::vector<PagePlan> pages;
    for (const Size size : arrangement_.pages)
        pages.push_back({size, names.mark(pages.size()), {}, plane_.blank});
    for (size_t slot = 0; slot < arrangement_.slots.slots.size(); ++slot)
        pages[size_t(arrangement_.places[slot].page)].patches.push_back(patch_of(slot));
    for (PagePlan &page : pages) cut_into_bands(page, plane_.encoding);
    return pages;
}

std::vector<size_t> Painter::slots_to_draw(std::span<const PagePlan> pages) const {
    std::vector<size_t> slots;
    std::vector<bool> is_listed(arrangement_.slots.slots.size());
    for (const PagePlan &page : pages)
        for (const Band &band : page.bands)
            for (const size_t patch : band.is_done ? std::span<const size_t>() : band.patches)
                if (const size_t slot = page.patches[patch].image; !is_listed[slot]) {
                    is_listed[slot] = true;
                    slots.push_back(slot);
                }
    return slots;
}

void Painter::note_regions_to_draw(std::span<const PagePlan> pages, std::vector<bool> &is_drawn) const {
    for (const size_t slot : slots_to_draw(pages)) is_drawn[arrangement_.slots.slots[slot].region] = true;
}

std::vector<SharedImage> Painter::paint_patches(std::span<const PagePlan> pages,
                                                std::vector<SharedImage> pixels,
                                                const Context &context) const {
    std::vector<size_t> slots = slots_to_draw(pages);
    std::vector<SharedImage> images(arrangement_.slots.slots.size());
    for (const size_t slot : slots) images[slot] = pixels[arrangement_.slots.slots[slot].region];
    pixels.clear(); // so that a canvas takes the place of its region
    const auto has_layers = [&](size_t slot) { return images[slot]->size().h > region_of(slot).size.h; };
    std::erase_if(slots, [&](size_t slot) { return !has_margin(slot) && !has_layers(slot); });
    context.run("edges", slots.size(), [&](size_t i) {
        const size_t slot = slots[i];
        const auto [w, h] = region_of(slot).size;
        SharedImage &image = images[slot];
        if (has_layers(slot))
            image = std::make_shared<Image>(crop(*image, {0, h * int32_t(plane_.layer), w, h}));
        if (has_margin(slot)) image = std::make_shared<Image>(with_margin(slot, *image));
    });
    return images;
}

} // namespace snug::tool
