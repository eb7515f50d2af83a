#include "cache/entries.h"

#include "base/probing.h"

#include <bit>

namespace snug::detail {

bool Entries::reserve(size_t node_count) {
    if (!entries_.grow_to(node_count)) return false;
    // Sparse, since a probe that ends at once is what makes a hit fast.
    const size_t slot_count = 4 * node_count;
    if (slots_.size() >= slot_count) return true;
    Buffer<NodeId> other(slots_.allocator());
    if (!other.grow_to(slot_count)) return false;
    std::ranges::fill(other.span(), kNoNode);
    std::swap(slots_, other);
    shift_ = 64 - std::countr_zero(slot_count);
    for (const NodeId id : other.span())
        if (id != kNoNode) insert(id);
    return true;
}

void Entries::insert(NodeId id) {
    size_t slot = home(entries_[id].key);
    while (slots_[slot] != kNoNode) slot = after(slot);
    slots_[slot] = id;
}

void Entries::erase(NodeId id) {
    size_t slot = home(entries_[id].key);
    while (slots_[slot] != id) slot = after(slot);
    erase_probed(slots_.span(), slot, [this](NodeId other) { return home(entries_[other].key); });
}

} // namespace snug::detail
