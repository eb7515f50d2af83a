// What the cache knows of each key and each box, and the table that finds an entry by its key.
#pragma once

#include "base/geometry.h"
#include "base/id_pool.h"

namespace snug::detail {

using EntryId = uint32_t; // also its box's number; 0: none
struct Entry {
    enum class State : uint8_t {
        kUnused,
        kWaiting, // a key that was refused, and has no pixels
        kHeld,
        kLeaving, // held, but under a claim
        kOrphan,  // a box whose key is gone, but that a frame may still draw
        kClaim,   // a box that is promised to a key. Only such a box overlaps others.
    };

    uint64_t key;
    uint32_t last_use;
    uint16_t x, y, w, h; // of its pixels
    EntryId partner;     // a key's claim, or a claim's key
    uint16_t waited;     // frames since it began to wait or to leave
    uint16_t visits;     // how often it was asked for again after a pause
    uint8_t unasked;     // frames that have ended since it was last asked for
    uint8_t layer;
    State state;
    bool pinned : 1;
    bool is_pending : 1;  // it is on the cache's list of those to see to between frames
    bool wants_room : 1;  // it found none in this frame
    bool is_deferred : 1; // by this frame's budget
    bool is_resizing : 1; // what was deferred has another size
    bool has_turn : 1;    // its share of this frame's budget is set aside
    bool is_moving : 1;   // it lost its pixels to a claim
    bool must_stay : 1;   // a search for claims found no other place for it

    void use_in(uint32_t frame) {
        visits = uint16_t(visits + (frame - last_use > 1));
        last_use = frame;
    }
    Size size() const { return {w, h}; }
    Rect rect() const { return {x, y, w, h}; }
    bool has_size(Size size) const { return w == size.w && h == size.h; }
    bool is_held() const { return state == State::kHeld || state == State::kLeaving; }
    bool has_key() const { return is_held() || state == State::kWaiting; }
    bool has_box() const { return state >= State::kHeld; }
};

class Entries {
  public:
    explicit Entries(const snug_allocator &allocator)
        : entries_(allocator), values_(allocator), slots_(allocator) {}

    // For so many at once.
    [[nodiscard]] bool reserve(size_t count);

    // It is not in the table yet.
    EntryId add(Entry::State state, Size size);
    void remove(EntryId id) {
        entries_[id].state = Entry::State::kUnused;
        entries_.give_back(id);
    }

    EntryId find(uint64_t key) const {
        size_t slot = home(key);
        while (slots_[slot] != 0 && entries_[slots_[slot]].key != key) slot = after(slot);
        return slots_[slot];
    }
    void insert_key(EntryId id);
    void erase_key(EntryId id);

    Entry &operator[](EntryId id) { return entries_[id]; }
    const Entry &operator[](EntryId id) const { return entries_[id]; }
    uint64_t &value_of(EntryId id) { return values_[id]; }
    uint64_t value_of(EntryId id) const { return values_[id]; }
    size_t count() const { return entries_.count(); }
    size_t capacity() const { return entries_.capacity(); }
    EntryId id_end() const { return entries_.id_end(); }

    // Mixed well enough for keys that count up, or that differ only in their high bits.
    static uint64_t hash(uint64_t key) { return (key ^ key >> 29) * 0x9e3779b97f4a7c15; }

  private:
    size_t home(uint64_t key) const { return size_t(hash(key) >> shift_); }
    size_t after(size_t slot) const { return (slot + 1) & (slots_.size() - 1); }

    IdPool<Entry> entries_;
    Buffer<uint64_t> values_; // the user's, which a hit does not need
    Buffer<EntryId> slots_;
    int shift_ = 0;
};

} // namespace snug::detail
