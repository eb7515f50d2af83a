// Which pages are worth a search, when items may lie at any angle.
#pragma once

#include "base/random.h"
#include "pack/problem/page_rules.h"

#include <array>

namespace snug::detail::tilt {

constexpr int64_t kAnyArea = INT64_MAX;

// Whether an item fits a room at some angle. It errs only towards yes, and by no more than rounding.
bool fits_tilted(Size item, Size room);

class Pages {
  public:
    // `items` all take room.
    Pages(std::span<const Size> items, const PageRules &rules, const snug_pack_options &options);

    Size room_in(Size page) const { return {page.w - 2 * border_, page.h - 2 * border_}; }
    // Why the items cannot fit this page; null if they might.
    const char *obstacle_to(Size page) const;

    // A page of at most this area that might hold the items and cannot grow, about this wide.
    std::optional<Size> about(int32_t width, int64_t most_area) const;
    // The same, of any width; nothing only if there is none.
    std::optional<Size> any(int64_t most_area, Random &random) const;

    // No page with less area holds the items, given that one of `found_area` does.
    int64_t least_area(int64_t found_area) const;

  private:
    std::span<const Size> items_;
    PageRules rules_;
    int32_t gap_, border_;
    Pool pool_;                         // only what the page rules ask of it
    std::array<int32_t, 2> thickest_{}; // the two greatest shorter sides
};

} // namespace snug::detail::tilt
