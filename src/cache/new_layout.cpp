// The last resort: every image of the scene claims its place in a new layout.
#include "cache/cache.h"
#include "space/fresh_layout.h"
#include "space/tight_space.h"

namespace snug::detail {

bool Cache::belongs_in_layout(const Entry &entry) const {
    if (entry.state == State::kHeld) return !entry.pinned && policy().is_in_scene(entry);
    return entry.has_key() && entry.unasked <= 1;
}

// The packer knows no obstacles. The places are by falling area.
bool Cache::lay_out_around_pins(std::span<Place> places) const {
    const Owned<TightSpace> space = make_owned<TightSpace>(allocator());
    if (!space || !space->start(boxes().size(), boxes().layers(), entries_.count() + 1)) return false;
    uint32_t count = 0;
    const auto occupy = [&](const std::optional<Place> &place) {
        const bool can = place && space->reserve(size_t{count} + 1);
        if (can) space->occupy(count++, *place);
        return can;
    };
    for (EntryId id = 1; id < entries_.id_end(); ++id)
        if (entries_[id].is_held() && entries_[id].pinned && !occupy(boxes().place_of(id))) return false;
    return std::ranges::all_of(places, [&](Place &place) {
        const std::optional<Place> found = space->find(place.box.size());
        place = found.value_or(place);
        return occupy(found);
    });
}

bool Cache::claim_new_layout() {
    size_t count = 0;
    uint64_t hash = 0;
    bool has_pins = false;
    for (EntryId id = 1; id < entries_.id_end(); ++id) {
        const Entry &entry = entries_[id];
        const bool is_obstacle = entry.is_held() && entry.pinned;
        has_pins |= is_obstacle;
        if (belongs_in_layout(entry)) displaced_[count++] = id;
        if (is_obstacle || belongs_in_layout(entry))
            hash += Entries::hash(Entries::hash(entry.key ^ uint64_t(area(entry.size()))) +
                                  uint64_t(is_obstacle));
    }
    // A scene that does not fit must not cost a search in every frame. One that stands still gets a second,
    // longer one.
    const bool is_still = failed_layouts_ > 0 && hash == unfit_scene_;
    if (failed_layouts_ > 0 && ((is_still && has_searched_) || int32_t(frame_ - next_layout_frame_) < 0))
        return false;
    sort_largest_first(displaced_.span().first(count));
    Buffer<Place> places(allocator());
    if (!places.grow_to(count)) return false;
    for (size_t i = 0; i < count; ++i) places[i] = {Box::at(0, 0, room_for(displaced_[i])), 0};
    const Grid grid{boxes().size(), boxes().layers(), spacing_.alignment};
    const snug_effort effort = is_still ? SNUG_EFFORT_DEFAULT : SNUG_EFFORT_FAST;
    snug_status status = SNUG_ERROR_NO_ROOM;
    if (!has_pins) status = lay_out_afresh(places.span(), grid, effort, Slack::kAnywhere, allocator());
    if (status == SNUG_OK || (has_pins && lay_out_around_pins(places.span()))) {
        failed_layouts_ = 0;
        return claim_places(places.span());
    }
    has_searched_ = is_still;
    unfit_scene_ = status == SNUG_ERROR_NO_ROOM ? hash : 0;
    pause_layouts();
    return false;
}

void Cache::pause_layouts() {
    constexpr uint32_t kQuickRetries = 3, kLongestPause = 16;
    const bool has_just_failed = frame_ - next_layout_frame_ <= kLongestPause;
    failed_layouts_ = has_just_failed ? failed_layouts_ + 1 : 1;
    next_layout_frame_ =
        frame_ + (failed_layouts_ <= kQuickRetries ? 1 : std::min(failed_layouts_, kLongestPause));
}

// One for each of `displaced_`. False if memory runs out.
bool Cache::claim_places(std::span<const Place> places) {
    const size_t count = places.size();
    drop_all_claims();
    for (size_t i = 0; i < count; ++i) {
        const EntryId id = displaced_[i];
        if (entries_[id].is_held() && position_of(boxes().place_of(id)) == position_of(places[i])) continue;
        if (!has_spare_memory()) {
            drop_all_claims();
            return false;
        }
        for (const EntryId other : boxes_in(places[i]))
            if (entries_[other].state == State::kHeld) begin_leaving(other);
        if (entries_[id].state == State::kHeld) begin_leaving(id);
        add_pending(id);
        add_claim(id, places[i]);
    }
    for (const EntryId id : displaced_.span().first(count)) {
        Entry &entry = entries_[id];
        if (entry.state != State::kLeaving) continue;
        // They lie in each other's claims, so it is no use to wait.
        entry.waited = patience();
        if (is_under_claim(id)) continue;
        drop_claim(id);
        entry.state = State::kHeld;
    }
    return true;
}

} // namespace snug::detail
