#include "atlas/space.h"

namespace snug::detail {
namespace {

constexpr size_t kFirstNodes = 1024;

// Whether a first cut across the leaf's whole width spares a larger piece than one down its whole height.
bool is_better_across(Size leaf, Size item) {
    return int64_t{leaf.h - item.h} * leaf.w >= int64_t{leaf.w - item.w} * leaf.h;
}

// A low item starts a row of its own inside a tall one. And where a stack's gap has no room for a second row,
// the row takes it all, which keeps room for tall items.
bool cuts_the_other_way(const Node &leaf, Size item) {
    if (leaf.in_row)
        return leaf.h >= 2 * item.h && leaf.h - item.h >= 10 && is_better_across(leaf.size(), item);
    return leaf.h < 2 * item.h && !is_better_across(leaf.size(), item);
}

} // namespace

bool Space::add_nodes(size_t total) {
    const size_t before = storage_.size();
    if (total > kMaxNodes || !storage_.grow_to(total)) return false;
    nodes_ = storage_.span().data();
    spare_count_ += storage_.size() - before;
    return true;
}

// An item needs two to four nodes, and more only in a chain of parents that each have one busy child.
bool Space::reserve(size_t items) {
    return items < kMaxNodes &&
           add_nodes(std::max(kFirstNodes, size_t(layers_) + 8 * items + kNodesPerTake + 1));
}

void Space::reset(Size size, int32_t layers) {
    size_ = size;
    layers_ = layers;
    nodes_[kNoNode] = {};
    id_end_ = 1;
    first_spare_ = kNoNode;
    spare_count_ = storage_.size() - 1;
    bins_.clear(size.w);
    if (size.w == 0 || size.h == 0) return;
    for (int32_t layer = layers; layer-- > 0;) {
        const NodeId id = new_node();
        Node &root = nodes_[id] = {};
        root.w = uint16_t(size.w);
        root.h = uint16_t(size.h);
        root.layer = uint8_t(layer);
        root.kind = NodeKind::kFree;
        bins_.insert(nodes_, id);
    }
}

// Makes a leaf that is in no bin a parent, and returns its only child, whose siblings will lie the other way.
inline NodeId Space::nest(NodeId id) {
    const NodeId child_id = new_node();
    Node &parent = nodes_[id];
    Node &child = nodes_[child_id] = parent;
    child.parent = id;
    child.previous = child.next = kNoNode;
    child.in_row = !parent.in_row;
    parent.kind = NodeKind::kParent;
    parent.children = {0, child_id};
    return child_id;
}

// Parts a leaf that is in no bin into an item's leaf, which it returns, and a free one.
inline NodeId Space::split(NodeId id, Size size) {
    const NodeId item_id = nest(id);
    const NodeId slack_id = new_node();
    Node &item = nodes_[item_id];
    Node &slack = nodes_[slack_id] = item;
    item.next = slack_id;
    slack.previous = item_id;
    if (item.in_row) {
        item.w = uint16_t(size.w);
        slack.x += item.w;
        slack.w -= item.w;
    } else {
        item.h = uint16_t(size.h);
        slack.y += item.h;
        slack.h -= item.h;
    }
    bins_.insert(nodes_, slack_id);
    return item_id;
}

NodeId Space::take_with_care(NodeId free_leaf, Size size) {
    Node &leaf = nodes_[free_leaf];
    const bool is_root = leaf.parent == kNoNode;
    NodeId id = free_leaf;
    if (is_root || cuts_the_other_way(leaf, size)) {
        bins_.erase(nodes_, id);
        // A root has no siblings, so it may lie whichever way suits its children.
        if (is_root) leaf.in_row = 2 * leaf.w > size_.w || is_better_across(leaf.size(), size);
        id = (leaf.in_row ? leaf.h > size.h : leaf.w > size.w) ? split(id, size) : nest(id);
    } else {
        id = leaf.in_row ? cut<true>(id, size.w) : cut<false>(id, size.h);
    }
    const Node &part = nodes_[id];
    return (part.in_row ? is_worth_keeping(part.h - size.h, size.h) : part.w > size.w) ? split(id, size) : id;
}

void Space::release_further(NodeId id) {
    for (NodeId parent = nodes_[id].parent; parent != kNoNode; id = parent, parent = nodes_[id].parent)
        if (nodes_[id].in_row ? join_siblings<true>(id) : join_siblings<false>(id)) return;
    nodes_[id].kind = NodeKind::kFree;
    nodes_[id].in_row = false;
    bins_.insert(nodes_, id);
}

} // namespace snug::detail
