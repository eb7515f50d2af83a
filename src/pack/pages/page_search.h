// The search over a layout of several pages, or of too few. Several ways take turns, each with an epoch that
// grows while it finds nothing.
//
// Pins stay where they are, and a group stays on its page except when the pages are filled afresh.
#pragma once

#include "pack/pages/pages.h"

namespace snug::detail {

// No layout of all the items has fewer pages, and none with so many has less area.
struct Floor {
    size_t pages;
    int64_t area;

    bool is_met_by(const Solution &solution) const {
        return solution.left_out_area == 0 && solution.pages.size() <= pages && solution.page_area <= area;
    }
};

// Improves `solution`, and ends early once it meets the floor or is one whole page.
void search_pages(const Request &request, const Inventory &inventory, Floor floor, Budget budget,
                  const SearchContext &context, Solution &solution, Arena &arena);

} // namespace snug::detail
