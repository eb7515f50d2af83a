// The items that need a place, as kinds.
#pragma once

#include "pack/problem/request.h"

namespace snug::detail {

struct Inventory {
    // With the pins of page 0 as its obstacles. A kind's items are members[source] and the `count` - 1 after
    // it.
    Pool pool;
    std::span<uint32_t> members;
};

// For the search, equal items make one kind and kinds fall by area. For a plain pass each item is a kind, in
// the order asked for. Check the arena before using the result.
Inventory take_inventory(const Request &request, bool allow_turns, std::optional<snug_order> plain_order,
                         Arena &arena);

} // namespace snug::detail
