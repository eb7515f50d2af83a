#pragma once

#include "pack/inventory.h"

#include <tuple>

namespace snug::detail {

// A whole layout of one inventory.
struct Solution {
    struct Page {
        Size size;
        uint32_t runs_end;
    };

    Solution(Arena &arena, const Request &request, const Pool &pool)
        : runs(arena, pool.item_count),
          pages(arena, pool.item_count + size_t(request.pinned_page_count) + 1) {}

    void clear() {
        runs.clear();
        pages.clear();
        page_area = 0;
        left_out_area = kNotFound;
    }
    void copy_from(const Solution &other) {
        clear();
        runs.append(other.runs.span());
        pages.append(other.pages.span());
        page_area = other.page_area;
        left_out_area = other.left_out_area;
    }
    // Takes the runs added since the last page.
    void end_page(Size size) {
        pages.push({size, uint32_t(runs.size())});
        page_area += area(size);
    }

    bool is_found() const { return left_out_area != kNotFound; }
    bool is_one_whole_page() const { return left_out_area == 0 && pages.size() == 1; }
    bool beats(const Solution &other) const {
        return is_found() && std::tuple(left_out_area, pages.size(), page_area) <
                                 std::tuple(other.left_out_area, other.pages.size(), other.page_area);
    }

    static constexpr int64_t kNotFound = INT64_MAX;

    List<Run> runs;
    List<Page> pages;
    int64_t page_area = 0;
    int64_t left_out_area = kNotFound; // by the items' own sizes, without the gap
};

} // namespace snug::detail
