// Which page sizes the options allow, and the boxes inside them.
#pragma once

#include "pack/problem/model.h"

#include <optional>

namespace snug::detail {

struct PageRules {
    Size limit{};           // itself a multiple and a power of two, where those are asked for
    int32_t padding = 0;    // a page's side less its box's: two borders less one gap
    int32_t least_side = 1; // of an empty page
    int32_t multiple = 1;
    double max_aspect = 0; // 0: any shape
    bool fixed_width = false;
    bool fixed_height = false;
    bool power_of_two = false;
    bool square = false;

    PageRules transposed(bool transpose = true) const;

    Size box_of(Size page) const { return {page.w - padding, page.h - padding}; }
    // The nearest side that the rounding rules allow; round_down gives 0 if there is none.
    int32_t round_up(int64_t side) const;
    int32_t round_down(int64_t side) const;

    // The smallest page that holds a layout.
    std::optional<Size> page_around(const Extent &extent) const;

    // The largest page that needs no long item to excuse its shape, unless `forced` is longer than that.
    Size largest_page(Size forced = {}) const;
    Size largest_box(Size forced = {}) const { return box_of(largest_page(forced)); }

    Size empty_page() const;

    // A box of about this width for a pass that finds its own height.
    Size open_box(int32_t box_width, const Pool &pool) const;

    // A page for `pool`, of at most `max_area`, whose box is as near to `box_width` wide as the rules allow
    // and which can grow in neither direction.
    std::optional<Size> page_within(int64_t max_area, int32_t box_width, const Pool &pool) const;

    // The widths of the boxes that page_within can usefully be asked for.
    struct Range {
        int32_t low, high;
    };
    Range box_widths(int64_t max_area, const Pool &pool) const;

  private:
    bool is_too_long(int32_t side, int32_t other) const {
        return max_aspect > 0 && side > max_aspect * other;
    }
    int32_t longest_beside(int32_t other) const;
    int32_t shortest_beside(int32_t other) const;
    int32_t side_around(int32_t box_side) const { return round_up(int64_t{box_side} + padding); }
};

} // namespace snug::detail
