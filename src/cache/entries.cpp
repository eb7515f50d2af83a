#include "cache/entries.h"

#include "base/probing.h"

#include <bit>

namespace snug::detail {

bool Entries::reserve(size_t count) {
    if (!entries_.reserve(count) || !values_.grow_to(entries_.capacity(), id_end())) return false;
    // Sparse, since a probe that ends at once is what makes a hit fast.
    if (slots_.size() >= 5 * count) return true;
    Buffer<EntryId> other(slots_.allocator());
    if (!other.grow_to(std::bit_ceil(5 * count))) return false;
    std::ranges::fill(other.span(), 0);
    std::swap(slots_, other);
    shift_ = 64 - std::countr_zero(slots_.size());
    for (EntryId id = 1; id < id_end(); ++id)
        if (entries_[id].has_key()) insert_key(id);
    return true;
}

EntryId Entries::add(Entry::State state, Size size) {
    const EntryId first_new = id_end(), id = entries_.take();
    const bool is_pending = id != first_new && entries_[id].is_pending; // the list is of numbers
    Entry &entry = entries_[id] = {};
    entry.w = uint16_t(size.w);
    entry.h = uint16_t(size.h);
    entry.state = state;
    entry.is_pending = is_pending;
    values_[id] = 0;
    return id;
}

void Entries::insert_key(EntryId id) {
    size_t slot = home(entries_[id].key);
    while (slots_[slot] != 0) slot = after(slot);
    slots_[slot] = id;
}

void Entries::erase_key(EntryId id) {
    size_t slot = home(entries_[id].key);
    while (slots_[slot] != id) slot = after(slot);
    erase_probed(slots_.span(), slot, [this](EntryId other) { return home(entries_[other].key); });
}

} // namespace snug::detail
