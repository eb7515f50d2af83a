// Finds a run of sibling nodes whose eviction makes room for one item, at the least loss.
#pragma once

#include "cache/policy.h"

#include <limits>

namespace snug::detail {

struct Clearing {
    static constexpr uint64_t kBlocked = std::numeric_limits<uint64_t>::max() / 4;

    NodeId first = kNoNode, last = kNoNode;
    uint64_t loss = kBlocked;
};

// A cheap run that includes the item `around`. `first` is kNoNode if items in use are in the way.
Clearing find_clearing_around(const Policy &policy, NodeId around, Size size);

// The best of all. It takes a pass over the items.
Clearing find_clearing(const Policy &policy, Size size);

// Visits the items at or below a node until `visit` returns false.
template <class Visit> void for_each_item(const Space &space, NodeId top, Visit visit) {
    for (NodeId id = top;;) {
        while (space[id].kind == NodeKind::kParent) id = space[id].children.first;
        if (space[id].kind == NodeKind::kItem && !visit(id)) return;
        while (id != top && space[id].next == kNoNode) id = space[id].parent;
        if (id == top) return;
        id = space[id].next;
    }
}

} // namespace snug::detail
