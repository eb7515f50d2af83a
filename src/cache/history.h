// Remembers evicted keys for a while, to learn from those that come back.
//
// When misses keep coming back after the same number of frames, and only just too late, the caller is playing
// a loop that is a little too large. Evicting the oldest would then always drop what is needed next.
#pragma once

#include "cache/entries.h"

namespace snug::detail {

class History {
  public:
    explicit History(const snug_allocator &allocator) : ghosts_(allocator) {}

    // Forgets all if it grows.
    [[nodiscard]] bool reserve(size_t size) { return size <= ghosts_.size() || grow(size); }

    void record_eviction(const Entry &entry, uint32_t frame);
    // Returns the key's new count of visits.
    uint16_t record_miss(uint64_t key, uint32_t frame);

    // In frames; 0 unless a loop is playing.
    uint32_t loop_period() const { return is_looping_ ? period_ : 0; }
    // The share of the recent misses that would have been hits in a texture twice as large.
    float near_miss_share() const { return float(near_misses_) / kAllMisses; }

  private:
    static constexpr int32_t kAllMisses = 1 << 16;

    // A newer key that hashes to its slot replaces it, which bounds the memory.
    struct Ghost {
        uint32_t tag; // 0: none
        uint32_t last_use;
        uint32_t age; // when it was evicted
        uint16_t visits;
    };

    bool grow(size_t size);
    Ghost &slot_for(uint64_t key) { return ghosts_[size_t(Entries::hash(key) >> 32) & (ghosts_.size() - 1)]; }
    static uint32_t tag_of(uint64_t key) { return uint32_t(Entries::hash(key) ^ key >> 32) | 1; }

    Buffer<Ghost> ghosts_;
    uint32_t period_ = 0;
    int32_t evidence_ = 0;                 // for a loop
    int32_t near_misses_ = kAllMisses / 8; // a running average
    bool is_looping_ = false;
};

} // namespace snug::detail
