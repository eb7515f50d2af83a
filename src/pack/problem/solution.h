#pragma once

#include "pack/problem/inventory.h"

#include <tuple>

namespace snug::detail {

// A whole layout of one inventory.
struct Solution {
    struct Page {
        Size size;
        uint32_t runs_end;
    };

    Solution(Arena &arena, const Request &request, const Pool &pool)
        : Solution(arena, pool.item_count, pool.item_count + size_t(request.pinned_page_count) + 1) {}
    Solution(Arena &arena, size_t most_runs, size_t most_pages)
        : runs(arena, most_runs), pages(arena, most_pages) {}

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

    std::span<const Run> runs_on(size_t page) const {
        return runs.span().first(pages[page].runs_end).subspan(page == 0 ? 0 : pages[page - 1].runs_end);
    }

    bool is_found() const { return left_out_area != kNotFound; }
    bool is_one_whole_page() const { return left_out_area == 0 && pages.size() == 1; }
    std::tuple<int64_t, size_t, int64_t> cost() const { return {left_out_area, pages.size(), page_area}; }
    bool beats(const Solution &other) const { return is_found() && cost() < other.cost(); }

    static constexpr int64_t kNotFound = INT64_MAX;

    List<Run> runs;
    List<Page> pages;
    int64_t page_area = 0;
    int64_t left_out_area = kNotFound; // by the items' own sizes, without the gap
};

} // namespace snug::detail
