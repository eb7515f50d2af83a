#include "pipelines/sheet/arrange.h"

#include "pipelines/pages/compose.h"
#include "pipelines/pages/packing.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace snug::tool {
namespace {

struct Attempt {
    Slots slots;
    Layout layout;
};

// A split animation is better than no atlas. Returns whether any group was given up.
bool give_up_groups(const Layout &layout, std::vector<uint32_t> &groups) {
    std::set<uint32_t> failed;
    if (layout.status() == SNUG_ERROR_GROUP_TOO_LARGE) failed.insert(groups[layout.error_item()]);
    for (size_t slot = 0; slot < layout.size(); ++slot)
        if (layout[slot].page < 0) failed.insert(groups[slot]);
    const bool gives_up_all = failed.erase(0) > 0 && failed.empty();
    bool gave_up = false;
    for (uint32_t &group : groups)
        if (gives_up_all || failed.contains(group)) gave_up |= std::exchange(group, 0) != 0;
    return gave_up;
}

// `blocked` are pinned slots that only keep their room empty.
Attempt pack_slots(const ArrangeInput &input, Slots slots, std::span<const Slot> blocked, PackOptions options,
                   const Context &context) {
    std::vector<Size> sizes;
    for (const std::span<const Slot> list : {std::span<const Slot>(slots.slots), blocked})
        for (const Slot &slot : list) {
            const Region &region = input.sprites.regions[slot.region];
            if (slot.pin) options.pins.push_back({sizes.size(), *slot.pin});
            sizes.push_back(input.cells.size_of(region));
            options.rotatable.push_back(region.may_rotate || (slot.pin && slot.pin->rotated));
            options.groups.push_back(slot.group);
        }
    for (;;) {
        Layout layout = refuse_general_fault(pack(sizes, in_context(options, "packing", context)));
        if (!give_up_groups(layout, options.groups)) return {std::move(slots), std::move(layout)};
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

Attempt attempt(const ArrangeInput &input, const StoredLayout &before, const PackOptions &options) {
    Slots slots = assign_slots(input.sprites, input.cells, before);
    if (input.groups.empty() || options.max_pages == 1)
        return pack_slots(input, std::move(slots), {}, options, input.context);
    // Groups narrow the search, and one page needs none.
    if (before.pages.size() <= 1 && total_area(input) <= input.cells.page_area()) {
        constexpr double kShareOfTime = 0.8;
        Attempt free = pack_slots(input, slots, {}, options, input.context.part(kShareOfTime));
        if (free.layout.pages().size() == 1) return free;
    }
    keep_together(slots, input.groups, input.sprites, input.cells);
    return pack_slots(input, std::move(slots), {}, options, input.context);
}

bool is_on_one_page(const SpriteGroup &group, const Attempt &made) {
    const auto page_of = [&](size_t sprite) { return made.layout[made.slots.of_sprite[sprite]].page; };
    return std::ranges::all_of(group, [&](size_t sprite) { return page_of(sprite) == page_of(group[0]); });
}

// The places that `old` pinned and `now` does not, on the pages that keep other sprites.
std::vector<Slot> vacated_slots(const Slots &old, const Slots &now) {
    std::set<std::tuple<int32_t, int32_t, int32_t>> places;
    std::set<int32_t> pages;
    for (const Slot &slot : now.slots) {
        if (!slot.pin) continue;
        places.emplace(slot.pin->page, slot.pin->x, slot.pin->y);
        pages.insert(slot.pin->page);
    }
    std::vector<Slot> vacated;
    for (const Slot &slot : old.slots)
        if (slot.pin && pages.contains(slot.pin->page) &&
            !places.contains({slot.pin->page, slot.pin->x, slot.pin->y}))
            vacated.push_back({slot.region, slot.pin});
    return vacated;
}

// If a new or enlarged frame found no room on its animation's page, the other frames follow it to a page with
// room for all. Only if there is none are they shuffled within their own page.
Attempt reunite_groups(const ArrangeInput &input, StoredLayout before, Attempt made) {
    const auto is_settled = [&](size_t sprite) { return bool(made.slots.is_settled[sprite]); };
    size_t freed = 0;
    for (const SpriteGroup &group : input.groups)
        if (!is_on_one_page(group, made) && !std::ranges::all_of(group, is_settled) &&
            std::ranges::any_of(group, is_settled) && fits_one_page(group, input.sprites, input.cells))
            for (const size_t sprite : group)
                freed += before.sprites.erase(input.sprites.sprites[sprite].name);
    if (freed == 0) return made;

    Slots slots = assign_slots(input.sprites, input.cells, before);
    keep_together(slots, input.groups, input.sprites, input.cells);
    const auto whole_groups = [&](const Attempt &of) {
        return std::ranges::count_if(input.groups,
                                     [&](const SpriteGroup &group) { return is_on_one_page(group, of); });
    };
    for (const std::vector<Slot> &blocked : {vacated_slots(made.slots, slots), std::vector<Slot>()}) {
        Attempt moved = pack_slots(input, slots, blocked, input.cells.packing(), input.context);
        if (moved.layout && moved.layout.left_out_count() == 0 && whole_groups(moved) > whole_groups(made))
            return moved;
    }
    return made;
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
    for (size_t slot = 0; slot < made.slots.slots.size(); ++slot) {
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

void note_if_repacking_pays(const ArrangeInput &input, size_t page_count, Notices &notices) {
    if (total_area(input) > int64_t(page_count - 1) * input.cells.page_area()) return;
    PackOptions options = input.cells.packing();
    options.effort = std::min(options.effort, Effort::kDefault);
    const Layout fresh = attempt(input, {}, options).layout;
    if (fresh && fresh.left_out_count() == 0 && fresh.pages().size() < page_count)
        notices.remark(
            fmt::format("a full repack would save {}", counted(page_count - fresh.pages().size(), "page")),
            {}, "build once without --incremental");
}

} // namespace

Arrangement arrange(const ArrangeInput &input, const StoredLayout &before, Notices &notices) {
    const StoredLayout nothing;
    const StoredLayout *kept = &before;
    Attempt made = attempt(input, before, input.cells.packing());
    if (!made.layout && !before.sprites.empty()) {
        notices.event("the state file holds an impossible layout, so this is a full build");
        kept = &nothing;
        made = attempt(input, nothing, input.cells.packing());
    }
    const bool keeps_places = !kept->sprites.empty();
    if (keeps_places && made.layout) made = reunite_groups(input, before, std::move(made));
    refuse_partial_atlas(input, made, keeps_places);
    std::vector<Size> pages = page_sizes(input, made, *kept);
    if (keeps_places) note_if_repacking_pays(input, pages.size(), notices);
    return {std::move(made.slots),
            {made.layout.begin(), made.layout.end()},
            std::move(pages),
            made.layout.proved_optimal() && !keeps_places};
}

void make_pages_equal(Arrangement &arrangement) {
    Size largest{};
    for (const Size page : arrangement.pages)
        largest = {std::max(largest.w, page.w), std::max(largest.h, page.h)};
    std::ranges::fill(arrangement.pages, largest);
    refuse_vast_pages(arrangement.pages);
    arrangement.is_optimal &= arrangement.pages.size() == 1;
}

std::map<std::string, StoredSprite> places_to_store(const Sprites &sprites, const Arrangement &arrangement,
                                                    const Cells &cells) {
    std::map<std::string, StoredSprite> stored;
    for (size_t i = 0; i < sprites.sprites.size(); ++i) {
        const Region &region = sprites.regions[sprites.sprites[i].region];
        stored.emplace_hint(stored.end(), sprites.sprites[i].name,
                            StoredSprite{arrangement.places[arrangement.slots.of_sprite[i]],
                                         cells.size_of(region), region.hash});
    }
    return stored;
}

} // namespace snug::tool
