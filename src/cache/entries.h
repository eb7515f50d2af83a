// What the cache knows of each item, by its node's number, and the table that finds it by its key.
#pragma once

#include "atlas/node.h"

namespace snug::detail {

constexpr uint8_t kMostReturns = 5;

struct Entry {
    enum class State : uint8_t {
        kHeld,
        kReserved, // room was made for it, but its pixels are not uploaded yet
        kOrphan,   // its key is gone, but a frame may still draw it
    };

    uint64_t key;
    uint32_t last_use;
    uint8_t returns; // how often it came back soon after an eviction
    State state;
    bool pinned;
};

class Entries {
  public:
    explicit Entries(const snug_allocator &allocator) : entries_(allocator), slots_(allocator) {}

    // For nodes below `node_count`, which is a power of two.
    [[nodiscard]] bool reserve(size_t node_count);

    NodeId find(uint64_t key) const {
        size_t slot = home(key);
        while (slots_[slot] != kNoNode && entries_[slots_[slot]].key != key) slot = after(slot);
        return slots_[slot];
    }
    void insert(NodeId id);
    void erase(NodeId id);

    Entry &operator[](NodeId id) { return entries_[id]; }
    const Entry &operator[](NodeId id) const { return entries_[id]; }

    // Mixed well enough for keys that count up, or that differ only in their high bits.
    static uint64_t hash(uint64_t key) { return (key ^ key >> 29) * 0x9e3779b97f4a7c15; }

  private:
    size_t home(uint64_t key) const { return size_t(hash(key) >> shift_); }
    size_t after(size_t slot) const { return (slot + 1) & (slots_.size() - 1); }

    Buffer<Entry> entries_;
    Buffer<NodeId> slots_;
    int shift_ = 0;
};

} // namespace snug::detail
