// Lays out an inventory page by page: each as full as it can be made, and the last as small.
//
// A page aims at the most area, with a premium on large items; higher efforts repeat the layout with other
// premiums. As soon as the rest may fit one page, it gets the search for the smallest. Where kinds times
// pages exceed 400,000 at the fast effort, or 40 million in a plain pass, each page chooses from a sample of
// the kinds. That keeps the time linear, and is poor where a page holds only a few items: see first_fit.h.
#pragma once

#include "pack/problem/solution.h"
#include "pack/search/search.h"

#include <array>

namespace snug::detail {

// How much large items should be favoured differs from set to set, so several premiums are tried.
inline constexpr std::array kPremiums{16, 64, 1024, 0};

struct Pagination {
    Budget budget;                    // for all pages together
    int32_t premium;                  // see Goal
    bool is_first;                    // there is no layout yet, so this one is finished whatever the time
    bool is_thorough;                 // also spends work on making the full pages smaller
    bool favours_loose_items = false; // groups and long items wait, since not all will get a page
    uint32_t first_fit_bits = 0;      // if not 0, fill_first_fit fills the pages
};

// `solution` stays not found after a failure, or if the search was stopped.
Failure paginate(const Request &request, const Inventory &inventory, const Pagination &pagination,
                 const SearchContext &context, Solution &solution, Arena &arena);

// Replaces `solution` only by a better one.
void try_pagination(const Request &request, const Inventory &inventory, const Pagination &pagination,
                    const SearchContext &context, Solution &solution, Arena &arena);

} // namespace snug::detail
