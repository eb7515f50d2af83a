// A call's arguments, checked and put in the packer's terms.
#pragma once

#include "pack/problem/page_rules.h"

namespace snug::detail {

struct Failure {
    snug_status status = SNUG_OK;
    const char *text = nullptr;
    size_t item = SNUG_NO_ITEM;

    explicit operator bool() const { return status != SNUG_OK; }
};

constexpr Failure kOutOfMemory{SNUG_ERROR_OUT_OF_MEMORY, "out of memory"};

struct Request {
    std::span<const Size> sizes;
    const snug_pack_options &options;
    PageRules rules{};

    // The pinned items that take room, by rising page: their rectangles in the box, and their pages.
    std::span<Rect> pin_rects{};
    std::span<int32_t> pin_pages{};
    int32_t pinned_page_count = 0;
    std::span<bool> is_pinned{}; // empty without pins

    // Groups are renumbered from 1. Empty without groups.
    std::span<uint32_t> group_of_item{};
    std::span<int32_t> page_of_group{}; // -1 unless a pin decides it

    Size with_gap(Size size) const { return {size.w + options.gap, size.h + options.gap}; }
    bool may_turn(size_t item) const { return options.rotatable ? options.rotatable[item] : options.rotate; }
    uint32_t group(size_t item) const { return group_of_item.empty() ? 0 : group_of_item[item]; }
    // Neither pinned nor empty.
    bool needs_a_place(size_t item) const {
        return sizes[item].w > 0 && sizes[item].h > 0 && (is_pinned.empty() || !is_pinned[item]);
    }
    std::span<const Rect> pins_on(int32_t page) const;
};

// What must hold before the sizes are read or memory is taken.
Failure check_call(const Size *sizes, size_t count, const snug_pack_options &options);

// What must hold whatever the page.
inline Failure check_size(Size size, size_t item) {
    if (size.w < 0 || size.h < 0) return {SNUG_ERROR_NEGATIVE_SIZE, "an item has a negative side", item};
    if (!fits(size, {SNUG_MAX_SIDE, SNUG_MAX_SIDE}))
        return {SNUG_ERROR_ITEM_TOO_LARGE, "an item has a side over 1048576", item};
    return {};
}

// Fills in all but `sizes` and `options`.
Failure prepare(Request &request, Arena &arena);

// The parts of prepare that concern the options alone, and the pins.
Failure read_rules(const snug_pack_options &options, PageRules &rules);
Failure read_pins(Request &request, Arena &arena);

} // namespace snug::detail
