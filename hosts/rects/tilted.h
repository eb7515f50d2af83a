// `rects --tilt`: one page, with items at any angle.
#pragma once

#include "hosts/rects/size_table.h"
#include "support/context.h"

#include <snugpack/tilt.hpp>

#include <optional>

namespace snug::tool {

struct TiltedPage {
    std::span<const Size> pages() const { return {&size, area() > 0 ? 1U : 0U}; }
    int64_t area() const { return int64_t{size.w} * size.h; }
    size_t left_out_count() const { return size_t(std::ranges::count_if(poses, std::logical_not{})); }

    Size size{};
    std::vector<std::optional<Pose>> poses{}; // empty where an item is left out
    double waste = 0;
    bool proved_optimal = false;
    size_t lower_bound_pages = 0;
    int64_t lower_bound_area = 0;
    std::string fault{}; // why items are left out, with the remedy
};

// Throws for options that a tilted layout cannot keep.
void check_tilt_options(const PackOptions &options);

// If no layout of all the items is found, the page holds as many as fit upright. Throws if there is not even
// such a page.
TiltedPage tilt_table(const SizeTable &table, PackOptions options, const Context &context);

} // namespace snug::tool
