#include "sheet/paint.h"

#include "image/edges.h"
#include "sheet/formats/format.h"
#include "support/hash.h"

namespace snug::tool {
namespace {

// A region is drawn straight onto its page, unless it needs a margin. Then a canvas holds the two together.
Patch make_patch(const PaintInput &input, size_t slot, SharedImage pixels) {
    const Region &region = input.sprites.regions[input.arrangement.slots.slots[slot].region];
    const Placement &at = input.arrangement.places[slot];
    const Turn turn = at.rotated ? input.job.format->turn : Turn::kNone;
    const int32_t unit = input.cells.unit();
    if (region.extrude == 0 && !input.job.bleed) return {std::move(pixels), at.x * unit, at.y * unit, turn};

    const auto as_placed = [&](Size size) { return at.rotated ? Size{size.h, size.w} : size; };
    const Size cell = as_placed(input.cells.size_of(region));
    const Size size = as_placed(region.size);
    // Filtering reads one texel past the region, so colour also bleeds into this cell's half of the gap.
    constexpr int32_t kMaxReach = 2;
    const int32_t reach = input.job.bleed ? std::min(input.cells.packing().gap, 2 * kMaxReach) * unit / 2 : 0;
    const int32_t inset = reach + input.cells.inset(region);
    Image canvas({cell.w * unit + 2 * reach, cell.h * unit + 2 * reach});
    blit(*pixels, turn, inset, inset, canvas);
    extrude_edges(canvas, {inset, inset, size.w, size.h}, region.extrude);
    if (input.job.bleed) bleed_colour(canvas);
    return {std::make_shared<Image>(std::move(canvas)), at.x * unit - reach, at.y * unit - reach,
            Turn::kNone};
}

std::vector<PagePlan> plan_pages(const PaintInput &input, std::vector<SharedImage> pixels,
                                 const Workers &workers) {
    const Arrangement &arrangement = input.arrangement;
    std::vector<Patch> patches;
    for (const Slot &slot : arrangement.slots.slots)
        patches.push_back({pixels[slot.region], 0, 0, Turn::kNone});
    pixels.clear(); // so that a canvas takes the place of its region
    workers.run("edges", patches.size(), [&](size_t slot) {
        patches[slot] = make_patch(input, slot, std::move(patches[slot].image));
    });
    std::vector<PagePlan> plans;
    for (const Size size : arrangement.pages) plans.push_back({plans.size(), size, {}});
    for (size_t slot = 0; slot < patches.size(); ++slot)
        plans[size_t(arrangement.places[slot].page)].patches.push_back(std::move(patches[slot]));
    return plans;
}

// A sum, so that the order of the patches does not matter.
uint64_t content_hash(const PagePlan &page, const OutputNames &names) {
    uint64_t sum = Hash().add(names.mark(page.index)).add(names.image_type()).add(page.size).value();
    for (const Patch &patch : page.patches)
        sum += Hash().add(hash_of(*patch.image)).add(patch.x).add(patch.y).add(patch.turn).value();
    return sum;
}

std::string read_if_unchanged(const StoredPage &now, size_t index, const StoredLayout &before,
                              const OutputNames &names) {
    if (index >= before.pages.size() || before.pages[index].content != now.content) return {};
    std::string bytes =
        read_if_present(names.atlas().folder / names.image_name(index, before.pages.size())).value_or("");
    return Hash().add(bytes).value() == before.pages[index].file ? bytes : "";
}

} // namespace

std::vector<PaintedPage> paint_pages(const PaintInput &input, std::vector<SharedImage> pixels,
                                     const StoredLayout *before, const Workers &workers) {
    std::vector<PagePlan> plans = plan_pages(input, std::move(pixels), workers);
    std::vector<PaintedPage> pages(plans.size());
    workers.run("comparing", before ? pages.size() : 0, [&](size_t i) {
        pages[i].stored = {plans[i].size, content_hash(plans[i], input.names), 0};
        plans[i].known_bytes = read_if_unchanged(pages[i].stored, i, *before, input.names);
    });
    std::vector<PageImage> images = compose_pages(std::move(plans), input.names, workers);
    for (size_t i = 0; i < pages.size(); ++i) {
        if (before) pages[i].stored.file = Hash().add(images[i].bytes).value();
        pages[i].image = std::move(images[i]);
    }
    return pages;
}

} // namespace snug::tool
