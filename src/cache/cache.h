#pragma once

#include "atlas/spacing.h"
#include "cache/clearing.h"
#include "cache/history.h"
#include "cache/victims.h"

namespace snug::detail {

class Cache {
  public:
    Cache(Size texture, const snug_cache_options &options);
    // Must succeed before anything else is called.
    [[nodiscard]] bool start();

    snug_lookup get(uint64_t key, Size size, Rect &where) {
        const NodeId id = entries_.find(key);
        if (id == kNoNode || !has_size(id, size) || entries_[id].state != Entry::State::kHeld)
            return miss(key, id, size, where);
        entries_[id].last_use = frame_;
        ++stats_.hits;
        where = space_[id].item_rect();
        return SNUG_HIT;
    }

    void next_frame();
    bool set_pinned(uint64_t key, bool pinned);
    bool invalidate(uint64_t key);
    bool next(size_t &cursor, snug_cache_item &item) const;
    snug_cache_stats stats() const;
    const snug_allocator &allocator() const { return options_.allocator; }

  private:
    struct Refusal {
        uint64_t key;
        Size size;
    };

    static constexpr Size kNothing{INT32_MAX, INT32_MAX};

    bool has_size(NodeId id, Size size) const {
        return space_[id].item.w == size.w && space_[id].item.h == size.h;
    }
    Policy policy() const {
        return {space_, entries_, frame_, uint32_t(options_.frames_in_flight), history_.loop_period()};
    }
    NodeId find_held(uint64_t key) const;
    snug_cache_item item_at(NodeId id) const;
    bool has_spare_memory();

    snug_lookup miss(uint64_t key, NodeId id, Size size, Rect &where);
    NodeId reserve(uint64_t key, Size size);
    NodeId make_room(Size room);
    NodeId clear(const Clearing &clearing, Size room);
    void uncount(NodeId held);
    NodeId evict(NodeId id);
    void disown(NodeId id);
    void note_refusal(Refusal refusal);

    snug_cache_options options_;
    Spacing spacing_;
    Size texture_;
    uint32_t frame_ = 0;
    uint32_t last_serial_ = 0;
    snug_cache_stats stats_{};
    int64_t held_area_ = 0;
    int64_t uploaded_this_frame_ = 0;
    std::array<Refusal, 16> refusals_{}; // this frame's largest, by falling area
    Size hopeless_ = kNothing;           // nothing this large finds room before more can be evicted
    Entries entries_;
    History history_;
    Victims victims_;
    Buffer<NodeId> doomed_; // the items of a clearing
    Space space_;
};

} // namespace snug::detail
