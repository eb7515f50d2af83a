// The boxes that might still hold the pool. A layout pushed to the top left is as wide as a row of its items
// and as tall as a column, so only such sides count. A box that is too small rules out all that lie inside
// it.
#pragma once

#include "pack/problem/page_rules.h"
#include "pack/problem/sums.h"

namespace snug::detail::exact {

constexpr int64_t kNoPage = INT64_MAX;

class Frontier {
  public:
    // Keeps only the boxes whose page is smaller than `area_to_beat`. Check the arena before using it.
    Frontier(const Pool &pool, const PageRules &rules, int64_t area_to_beat, Arena &arena);

    size_t width_count() const { return lowest_.size(); }
    // Of the pages around the boxes that are left, or kNoPage.
    int64_t least_area() const;
    // Those that lie in no other with a page of at most this area. Valid until the next call.
    std::span<Size> largest_within(int64_t most_area);
    // Of the smallest page around a box, or kNoPage.
    int64_t page_area(Size box) const;

    bool is_ruled_out(Size box) const;
    void rule_out(Size box);

  private:
    int64_t least_height_at(int32_t width) const;
    int32_t tallest_within(int64_t most_area, Size lowest) const;
    void rule_out_one(Size box);

    const Pool &pool_;
    const PageRules &rules_;
    Size most_;
    Sums heights_;
    List<Size> lowest_; // by rising width: the lowest box that is left
    List<Size> largest_;
    bool is_symmetric_; // turning all items gives the same set
};

} // namespace snug::detail::exact
