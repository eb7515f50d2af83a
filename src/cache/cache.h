// A miss takes free room, or evicts idle items (eviction.cpp). If the scene itself is in the way, the key
// claims a place, and what lies there moves (claims.cpp). The last resort is a new layout of the scene
// (new_layout.cpp).
#pragma once

#include "cache/dirty.h"
#include "cache/history.h"
#include "cache/pressure.h"
#include "cache/victims.h"
#include "space/loose_space.h"
#include "space/spacing.h"
#include "space/window.h"

namespace snug::detail {

class Cache {
  public:
    Cache(Size texture, const snug_cache_options &options);
    // Must succeed before anything else is called.
    [[nodiscard]] bool start();

    snug_lookup get(uint64_t key, Size size, Rect &where) {
        const EntryId id = entries_.find(key);
        return is_plain_hit(id, size) ? hit(id, where) : miss(key, id, size, where);
    }
    void get_all(std::span<snug_cache_request> requests);
    void next_frame();
    std::span<const snug_dirty_rect> dirty(int64_t call_cost) { return dirty_.merge(call_cost); }

    bool set_pinned(uint64_t key, bool pinned);
    bool set_value(uint64_t key, uint64_t value);
    bool invalidate(uint64_t key);
    void clear();
    snug_status grow(Size texture, int32_t layers);

    EntryId find_held(uint64_t key) const;
    snug_cache_item item_at(EntryId id) const;
    uint64_t value(uint64_t key) const;
    bool next(size_t &cursor, snug_cache_item &item) const;
    snug_cache_stats stats() const;
    const snug_allocator &allocator() const { return options_.allocator; }

  private:
    using State = Entry::State;

    // Whether the last frame's items are kept, since this one will likely ask for them too.
    enum class Scene : uint8_t { kGoesOn, kIsOver };
    enum class When : uint8_t { kNow, kLater };

    // What is counted anew in each frame.
    struct Frame {
        uint64_t hits_before = 0;            // the frame began
        uint64_t fresh = 0, moved = 0;       // uploads
        int64_t uploaded = 0, set_aside = 0; // of the budget
        int failed_claims = 0;
        std::array<Size, 2> hopeless{kNothing, kNothing}; // by Scene: evicting makes no such room
    };

    static constexpr Size kNothing{INT32_MAX, INT32_MAX};

    Policy policy() const {
        return {entries_, frame_, uint32_t(options_.frames_in_flight), history_.loop_period()};
    }
    Policy policy_for(Scene scene) const {
        Policy now = policy();
        now.frames_in_flight = std::max(now.frames_in_flight, uint32_t(scene == Scene::kGoesOn));
        return now;
    }
    // These are for a box that has just been removed.
    bool is_clear(const Place &place) const { return claim_count_ == 0 || boxes().is_clear(place); }
    void release(const Place &place) { is_clear(place) ? space_.release(place) : space_.release_rest(place); }
    const BoxTree &boxes() const { return space_.taken(); }
    Size room_for(EntryId id) const { return spacing_.room_for(entries_[id].size()); }
    // This frame's answers for images that earlier frames asked for too.
    uint64_t kept_in_frame() const { return stats_.hits - this_frame_.hits_before + this_frame_.moved; }

    // lookup.cpp
    bool is_plain_hit(EntryId id, Size size) const {
        return entries_[id].state == State::kHeld && entries_[id].has_size(size);
    }
    snug_lookup hit(EntryId id, Rect &where) {
        entries_[id].use_in(frame_);
        ++stats_.hits;
        where = entries_[id].rect();
        return SNUG_HIT;
    }
    snug_lookup miss(uint64_t key, EntryId id, Size size, Rect &where);
    EntryId begin_waiting(uint64_t key, EntryId old, Size size);
    snug_lookup refuse(EntryId id, snug_lookup answer, Rect &where);
    bool is_within_budget(const Entry &entry, Size size) const;
    int64_t share_of_budget(const Entry &entry) const {
        return entry.is_resizing ? options_.upload_budget : area(entry.size());
    }
    Scene guess_scene() const;
    EntryId find_place(EntryId id);
    snug_lookup upload(EntryId id, EntryId box, Rect &where);

    // cache.cpp
    bool grow_space(Size texture, int32_t layers, size_t id_end);
    bool has_spare_memory();
    void add_pending(EntryId id);
    void occupy(EntryId id, const Place &place);
    void remove_box(EntryId id);
    void drop_key(EntryId id);
    void see_to_pending();
    void give_turns();

    // eviction.cpp
    std::optional<Place> make_room(Size room, Scene scene);
    std::span<const EntryId> boxes_in(const Place &place);
    bool is_room_scarce() const;
    EntryId idlest(Scene scene, size_t skip = 0);
    std::optional<Place> replace_idlest(Size room, Scene scene);
    std::optional<Place> evict_singly(Size room, Scene scene);
    std::optional<Place> evict_batch(Size room, Scene scene);
    std::optional<Place> cheapest_window(Size room, Scene scene);
    Place evict(EntryId id);

    // claims.cpp
    void sort_largest_first(std::span<EntryId> ids) const;
    void claim_for_refused();
    bool claim_room(EntryId id, When when);
    EntryId try_claims(EntryId id, When when);
    std::optional<Place> find_window(EntryId id, When when, int depth);
    EntryId add_claim(EntryId id, const Place &place);
    void begin_leaving(EntryId id);
    bool is_under_claim(EntryId id) const;
    bool clear_claim(EntryId id);
    void drop_claim(EntryId id);
    void drop_all_claims();
    uint16_t patience() const { return uint16_t(2 * std::min(options_.frames_in_flight, 10'000) + 2); }

    // new_layout.cpp
    bool belongs_in_layout(const Entry &entry) const;
    bool claim_new_layout();
    void pause_layouts();
    bool claim_places(std::span<const Place> places);
    bool lay_out_around_pins(std::span<Place> places) const;

    snug_cache_options options_;
    Spacing spacing_;
    Size texture_;
    uint32_t frame_ = 0;
    Frame this_frame_;
    uint64_t drawn_last_frame_ = 0;
    bool did_scene_go_on_ = true; // in the last frame
    snug_cache_stats stats_{};
    int64_t held_area_ = 0;
    size_t claim_count_ = 0;
    uint64_t unfit_scene_ = 0;  // a hash of the last that no layout was found for
    bool has_searched_ = false; // for that one, with the default effort
    uint32_t failed_layouts_ = 0, next_layout_frame_ = 0;
    Entries entries_;
    History history_;
    Pressure pressure_;
    Victims victims_;
    DirtyRects dirty_;
    Buffer<EntryId> pending_, found_, displaced_; // each has room for every entry
    size_t pending_count_ = 0;
    Buffer<Keyed> order_; // of a batch's misses
    LooseSpace space_;
    MaximalRects open_; // scratch for a WindowSearch
};

} // namespace snug::detail
