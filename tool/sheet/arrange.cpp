#include "sheet/arrange.h"

#include "pages/compose.h"
#include "sheet/formats/format.h"
#include "sheet/together.h"
#include "support/error.h"
#include "support/packing.h"
#include "support/text.h"

#include <algorithm>

namespace snug::tool {
namespace {

struct Attempt {
    Slots slots;
    Layout layout;
};

Attempt pack_slots(const ArrangeInput &input, Slots slots, PackOptions options, ProgressBar &progress) {
    std::vector<Size> sizes;
    for (const Slot &slot : slots.slots) {
        const Region &region = input.sprites.regions[slot.region];
        if (slot.pin) options.pins.push_back({sizes.size(), *slot.pin});
        sizes.push_back(input.cells.size_of(region));
        options.rotatable.push_back(region.may_rotate || (slot.pin && slot.pin->rotated));
        options.groups.push_back(slot.group);
    }
    // A split animation is better than no atlas.
    for (;;) {
        Layout layout = pack_with_progress(sizes, options, progress);
        const auto is_grouped = [](uint32_t group) { return group != 0; };
        if (layout.status() == SNUG_ERROR_GROUP_TOO_LARGE)
            std::ranges::replace(options.groups, uint32_t{options.groups[layout.error_item()]}, 0U);
        else if (layout.left_out_count() > 0 && std::ranges::any_of(options.groups, is_grouped))
            options.groups.clear();
        else
            return {std::move(slots), std::move(layout)};
    }
}

int64_t total_area(const ArrangeInput &input) {
    int64_t area = 0;
    for (const Region &region : input.sprites.regions) {
        const Size cell = input.cells.size_with_gap(region);
        area += int64_t{cell.w} * cell.h;
    }
    return area;
}

Attempt attempt(const ArrangeInput &input, const StoredLayout &before, const PackOptions &options,
                ProgressBar &progress) {
    Slots slots = assign_slots(input.sprites, input.cells, before);
    if (input.together.empty() || options.max_pages == 1)
        return pack_slots(input, std::move(slots), options, progress);
    // Groups narrow the search, and one page needs none.
    if (before.pages.size() <= 1 && total_area(input) <= input.cells.page_area())
        if (Attempt free = pack_slots(input, slots, options, progress); free.layout.pages().size() == 1)
            return free;
    keep_animations_together(slots, input.together, input.sprites, input.cells);
    return pack_slots(input, std::move(slots), options, progress);
}

void refuse_partial_atlas(const ArrangeInput &input, const Attempt &made, bool keeps_places) {
    const auto file_of = [&](auto is_meant) {
        const auto sprite =
            std::ranges::find_if(made.slots.of_sprite, is_meant) - made.slots.of_sprite.begin();
        return input.sprites.sprites.at(size_t(sprite)).source->path;
    };
    const Layout &layout = made.layout;
    if (!layout)
        throw Error("{}: {}", file_of([&](size_t slot) { return slot == layout.error_item(); }),
                    layout.error_text());
    if (layout.left_out_count() == 0) return;
    const auto is_left_out = [&](size_t slot) { return layout[slot].page < 0; };
    throw Error("{}: no room on {} (left out: {}); {}{}", file_of(is_left_out),
                counted(layout.pages().size(), "page"),
                counted(size_t(std::ranges::count_if(made.slots.of_sprite, is_left_out)), "sprite"),
                keeps_places ? "repack by building once without --incremental, or " : "",
                input.format.has_several_pages
                    ? advice_for_more_room(input.cells.packing())
                    : fmt::format("raise the page size, since {} has one page", input.format.name));
}

// A page keeps its size while that holds its sprites, since their texture coordinates depend on it.
std::vector<Size> page_sizes(const ArrangeInput &input, const Attempt &made, const StoredLayout &before) {
    const PackOptions &options = input.cells.packing();
    const int32_t unit = input.cells.unit();
    std::vector<Size> pages;
    std::vector<Size> needed(made.layout.pages().size(), {1, 1});
    for (size_t slot = 0; slot < made.layout.size(); ++slot) {
        const Placement &at = made.layout[slot];
        const Size cell = input.cells.size_of(input.sprites.regions[made.slots.slots[slot].region]);
        Size &page = needed[size_t(at.page)];
        page = {std::max(page.w, (at.x + (at.rotated ? cell.h : cell.w) + options.border) * unit),
                std::max(page.h, (at.y + (at.rotated ? cell.w : cell.h) + options.border) * unit)};
    }
    for (const Size packed : made.layout.pages()) {
        const size_t page = pages.size();
        const Size old = page < before.pages.size() ? before.pages[page].size : Size{};
        const bool serves = old.w >= needed[page].w && old.h >= needed[page].h &&
                            old.w <= options.max_width * unit && old.h <= options.max_height * unit;
        pages.push_back(serves ? old : Size{packed.w * unit, packed.h * unit});
    }
    refuse_vast_pages(pages);
    return pages;
}

void note_if_repacking_pays(const ArrangeInput &input, size_t page_count, Notices &notices,
                            ProgressBar &progress) {
    if (total_area(input) > int64_t(page_count - 1) * input.cells.page_area()) return;
    PackOptions options = input.cells.packing();
    options.effort = std::min(options.effort, Effort::kDefault);
    const Layout fresh = attempt(input, {}, options, progress).layout;
    if (fresh && fresh.left_out_count() == 0 && fresh.pages().size() < page_count)
        notices.push_back(fmt::format("a full repack would save {}; build once without --incremental",
                                      counted(page_count - fresh.pages().size(), "page")));
}

} // namespace

Arrangement arrange(const ArrangeInput &input, const StoredLayout &before, Notices &notices,
                    ProgressBar &progress) {
    const StoredLayout nothing;
    const StoredLayout *kept = &before;
    Attempt made = attempt(input, before, input.cells.packing(), progress);
    if (!made.layout && !before.sprites.empty()) {
        notices.emplace_back("the state file holds an impossible layout, so this is a full build");
        kept = &nothing;
        made = attempt(input, nothing, input.cells.packing(), progress);
    }
    const bool keeps_places = !kept->sprites.empty();
    refuse_partial_atlas(input, made, keeps_places);
    std::vector<Size> pages = page_sizes(input, made, *kept);
    if (keeps_places) note_if_repacking_pays(input, pages.size(), notices, progress);
    return {std::move(made.slots),
            {made.layout.begin(), made.layout.end()},
            std::move(pages),
            made.layout.proved_optimal() && !keeps_places,
            keeps_places};
}

} // namespace snug::tool
