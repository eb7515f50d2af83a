// What no layout can beat.
//
// On one page, each width needs a height for the total area and for the items too wide to lie side by side.
// Several pages need room for the area, and a page for each item that is over half of one both ways.
#pragma once

#include "pack/problem/page_rules.h"

namespace snug::detail {

// The least area of one page that holds the pool and its obstacles; INT64_MAX if none can. `thorough` tries
// every width even where that gains little, which takes some microseconds.
int64_t least_page_area(const Pool &pool, const PageRules &rules, bool thorough);

// `pinned_area` is that of the pins on all pages.
size_t least_page_count(const Pool &pool, const PageRules &rules, int64_t pinned_area);

// These two take some milliseconds; see DualFeasibleBound. One page of `known_area` holds the pool.
int64_t strong_least_page_area(const Pool &pool, const PageRules &rules, int64_t known_area, Arena &arena);
size_t strong_least_page_count(const Pool &pool, const PageRules &rules, Arena &arena);

// The least area of `terms` pages that hold `total`, if their areas are powers of two up to `largest`.
int64_t least_sum_of_powers(int64_t total, size_t terms, int64_t largest);

} // namespace snug::detail
