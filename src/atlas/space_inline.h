// The common cases of Space::take and Space::release, for callers to inline: an item that goes into a row as
// it is, and one whose row stays.
#pragma once

#include "atlas/space.h"

#if defined(__GNUC__)
#define SNUG_ALWAYS_INLINE [[gnu::always_inline]] inline
#define SNUG_NEVER_INLINE [[gnu::noinline]]
#else
#define SNUG_ALWAYS_INLINE inline
#define SNUG_NEVER_INLINE
#endif

namespace snug::detail {

// A sliver below an item is not worth keeping: whatever went there would hold on to the whole column.
inline bool is_worth_keeping(int32_t slack, int32_t item_height) {
    return slack >= std::max(6, item_height / 2);
}

inline NodeId Space::new_node() {
    --spare_count_;
    return first_spare_ == kNoNode ? id_end_++ : std::exchange(first_spare_, nodes_[first_spare_].next);
}

inline void Space::recycle(NodeId id) {
    nodes_[id].kind = NodeKind::kUnused;
    nodes_[id].next = std::exchange(first_spare_, id);
    ++spare_count_;
}

// Returns `length` of a free leaf, as a leaf that is in no bin. It comes from the end beside the newer
// neighbour, so that the rest lies beside the one that will likely go first. An edge never goes.
template <bool kInRow> SNUG_ALWAYS_INLINE NodeId Space::cut(NodeId free_leaf, int32_t length) {
    constexpr auto kStart = kInRow ? &Node::x : &Node::y;
    constexpr auto kLength = kInRow ? &Node::w : &Node::h;
    Node *const nodes = nodes_;
    Node &rest = nodes[free_leaf];
    if (length == rest.*kLength) {
        bins_.erase(nodes, free_leaf);
        return free_leaf;
    }
    const NodeId id = new_node();
    Node &part = nodes[id] = rest;
    Node &before = nodes[rest.previous];
    Node &after = nodes[rest.next];
    part.*kLength = uint16_t(length);
    rest.*kLength -= uint16_t(length);
    if (after.newest_serial() - 1 > before.newest_serial() - 1) {
        part.*kStart += rest.*kLength;
        part.previous = free_leaf;
        rest.next = after.previous = id;
    } else {
        (rest.previous != kNoNode ? before.next : nodes[rest.parent].children.first) = id;
        rest.*kStart += uint16_t(length);
        part.next = free_leaf;
        rest.previous = id;
    }
    kInRow ? bins_.update_width(nodes, free_leaf) : bins_.update_height(nodes, free_leaf);
    return id;
}

SNUG_ALWAYS_INLINE NodeId Space::take(NodeId free_leaf, Size size, uint32_t serial) {
    Node *const nodes = nodes_;
    const Node &leaf = nodes[free_leaf];
    const bool is_plain = leaf.in_row && !is_worth_keeping(leaf.h - size.h, size.h);
    const NodeId id = is_plain ? cut<true>(free_leaf, size.w) : take_with_care(free_leaf, size);
    Node &item = nodes[id];
    item.kind = NodeKind::kItem;
    item.item.serial = serial;
    for (Node *above = &nodes[item.parent]; above->parent != kNoNode; above = &nodes[above->parent])
        above->children.newest_serial = serial;
    return id;
}

// Frees a node that has a parent, and joins it with its free neighbours. If that would leave an only child,
// the parent takes back its space, and this returns false.
template <bool kInRow> SNUG_ALWAYS_INLINE bool Space::join_siblings(NodeId id) {
    constexpr auto kStart = kInRow ? &Node::x : &Node::y;
    constexpr auto kLength = kInRow ? &Node::w : &Node::h;
    Node *const nodes = nodes_;
    Node &node = nodes[id];
    // The dummy is never free, so the ends of the list need no test.
    Node &before = nodes[node.previous];
    Node &after = nodes[node.next];
    NodeId kept = kNoNode; // a free neighbour takes in the rest, and often stays in its bin
    if (before.kind == NodeKind::kFree) {
        kept = node.previous;
        before.*kLength += node.*kLength;
        before.next = node.next;
        if (after.kind == NodeKind::kFree) {
            before.*kLength += after.*kLength;
            before.next = after.next;
            bins_.erase(nodes, node.next);
            recycle(node.next);
        }
        nodes[before.next].previous = kept;
    } else if (after.kind == NodeKind::kFree) {
        kept = node.next;
        after.*kStart = node.*kStart;
        after.*kLength += node.*kLength;
        after.previous = node.previous;
        (node.previous != kNoNode ? before.next : nodes[node.parent].children.first) = kept;
    } else if ((node.previous | node.next) != kNoNode) {
        node.kind = NodeKind::kFree;
        bins_.insert(nodes, id);
        return true;
    }
    recycle(id);
    if (kept == kNoNode) return false;
    const Node &leaf = nodes[kept];
    if ((leaf.previous | leaf.next) == kNoNode) {
        bins_.erase(nodes, kept);
        recycle(kept);
        return false;
    }
    bins_.note_growth(leaf);
    kInRow ? bins_.update_width(nodes, kept) : bins_.update_height(nodes, kept);
    return true;
}

SNUG_ALWAYS_INLINE void Space::release(NodeId item) {
    const NodeId parent = nodes_[item].parent;
    if (!nodes_[item].in_row || parent == kNoNode) return release_further(item);
    if (!join_siblings<true>(item)) release_further(parent);
}

} // namespace snug::detail
