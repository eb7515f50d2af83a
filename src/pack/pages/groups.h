// Starts a page with what cannot be placed item by item: groups, and an item so long that only its own length
// excuses the page's shape.
#pragma once

#include "pack/pages/remaining_items.h"
#include "pack/search/search.h"

namespace snug::detail {

struct PageStart {
    Size page{}; // the largest that this page may become
    std::span<const Run>
        runs; // of kinds in the whole pool; they are not yet removed from the remaining items
    std::optional<uint32_t> unplaceable_kind; // of a group for which no layout was found
};

// The runs lie in `arena`.
PageStart start_page(int32_t number, const Request &request, RemainingItems &remaining, size_t most_kinds,
                     Budget budget, const SearchContext &context, Arena &arena);

} // namespace snug::detail
