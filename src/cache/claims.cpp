// A refused key claims the place that is cheapest to clear, and nothing new goes there. Each image of the
// scene that lies in it claims another place, and moves when it is next asked for. Either all get one or none
// does, so a scene that is too large does not chase itself round the texture.
#include "cache/cache.h"

namespace snug::detail {

void Cache::sort_largest_first(std::span<EntryId> ids) const {
    std::ranges::sort(ids, {}, [&](EntryId id) { return std::pair(-area(room_for(id)), id); });
}

void Cache::claim_for_refused() {
    const auto is_refused = [&](EntryId id) {
        const Entry &entry = entries_[id];
        return entry.has_key() && entry.state != State::kHeld && entry.wants_room && entry.partner == 0;
    };
    size_t count = 0;
    for (size_t i = 0; i < pending_count_; ++i)
        if (is_refused(pending_[i])) std::swap(pending_[count++], pending_[i]);
    if (count == 0) return;
    sort_largest_first(pending_.span().first(count));

    int64_t spare_area = area(boxes().size()) * boxes().layers();
    for (EntryId id = 1; id < entries_.id_end(); ++id)
        if (const Entry &entry = entries_[id];
            (belongs_in_layout(entry) || (entry.is_held() && entry.pinned)) && !is_refused(id))
            spare_area -= area(room_for(id));
    bool does_all_fit = true;
    uint16_t longest_wait = 0;
    for (size_t i = 0; i < count; ++i) {
        const EntryId id = pending_[i];
        if (area(room_for(id)) > spare_area) {
            does_all_fit = false;
            continue;
        }
        spare_area -= area(room_for(id));
        if (entries_[id].partner == 0 && !claim_room(id, When::kLater))
            longest_wait = std::max(longest_wait, entries_[id].waited);
    }
    // With frames in flight a new layout makes the scene blink, and it may soon change anyway.
    if (does_all_fit && longest_wait >= (options_.frames_in_flight > 0 ? 4 : 1)) claim_new_layout();
    this_frame_.failed_claims = 0;
    this_frame_.hopeless.fill(kNothing);
}

// An image that finds no other place must stay in the next try.
bool Cache::claim_room(EntryId id, When when) {
    constexpr int kMaxFailuresPerFrame = 4;
    if (this_frame_.failed_claims >= kMaxFailuresPerFrame) return false;
    std::array<EntryId, 8> stuck{};
    bool succeeded = false;
    for (EntryId &homeless : stuck) {
        homeless = try_claims(id, when);
        succeeded = homeless == 0;
        if (succeeded || homeless == id) break;
        entries_[homeless].must_stay = true;
    }
    for (const EntryId other : stuck) entries_[other].must_stay = false;
    this_frame_.failed_claims += int(!succeeded);
    return succeeded;
}

// Returns the key that found no place, and then takes all claims back; or 0.
EntryId Cache::try_claims(EntryId id, When when) {
    displaced_[0] = id;
    size_t count = 1, depth_end = 1;
    int depth = 0;
    for (size_t i = 0; i < count; ++i) {
        if (i == depth_end) {
            sort_largest_first(displaced_.span().subspan(i, count - i));
            depth_end = count;
            ++depth;
        }
        const EntryId mover = displaced_[i];
        if (i > 0 && !policy().is_in_scene(entries_[mover])) continue;
        std::optional<Place> place;
        if (has_spare_memory()) place = make_room(room_for(mover), Scene::kGoesOn);
        if (!place && has_spare_memory()) place = find_window(mover, when, depth);
        if (!place) {
            for (size_t done = i; done-- > 0;) drop_claim(displaced_[done]);
            for (size_t other = 1; other < count; ++other) entries_[displaced_[other]].state = State::kHeld;
            return mover;
        }
        for (const EntryId other : boxes_in(*place)) {
            if (entries_[other].state != State::kHeld) continue;
            begin_leaving(other);
            displaced_[count++] = other;
        }
        add_claim(mover, *place);
    }
    return 0;
}

std::optional<Place> Cache::find_window(EntryId id, When when, int depth) {
    // Each step of a chain waits for the next one's frames in flight.
    const int deepest = options_.frames_in_flight > 0 ? 2 : 4;
    const Policy now = policy();
    const int64_t own_area = area(room_for(id)), texture_area = area(boxes().size());
    WindowSearch search(boxes(), room_for(id), [&](EntryId other) -> uint64_t {
        const Entry &entry = entries_[other];
        if (entry.state == State::kClaim || (when == When::kNow && now.is_in_flight(entry))) return kBlocked;
        if (entry.state == State::kOrphan) return 1;
        if (entry.pinned || entry.must_stay || other == id) return kBlocked;
        if (!now.is_in_scene(entry)) return uint64_t(area(entry.size())) / 16 + 1;
        if (entry.state == State::kLeaving)
            return options_.frames_in_flight > 0 || entry.partner == 0 ? kBlocked : 1;
        // A large image is harder to place than several small ones.
        const int64_t pixels = area(room_for(other));
        if (depth >= deepest || (depth > 0 && pixels >= own_area)) return kBlocked;
        return uint64_t(pixels + pixels * (16 * pixels / texture_area));
    });
    search.try_samples(entries_.id_end(), [&](EntryId other) { return entries_[other].has_box(); });
    search.try_everywhere(open_);
    return search.best();
}

EntryId Cache::add_claim(EntryId id, const Place &place) {
    const EntryId claim = entries_.add(State::kClaim, entries_[id].size());
    occupy(claim, place);
    entries_[claim].partner = id;
    entries_[id].partner = claim;
    ++claim_count_;
    return claim;
}

void Cache::begin_leaving(EntryId id) {
    Entry &entry = entries_[id];
    entry.state = State::kLeaving;
    entry.waited = 0;
    entry.unasked = uint8_t(std::min<uint32_t>(frame_ - entry.last_use, 2));
    entry.wants_room = entry.is_deferred = entry.has_turn = false;
    add_pending(id);
}

bool Cache::is_under_claim(EntryId id) const {
    bool is_claimed = false;
    boxes().for_each_in(boxes().place_of(id), [&](EntryId other, const Box & /*box*/) {
        return !(is_claimed = entries_[other].state == State::kClaim && entries_[other].partner != id);
    });
    return is_claimed;
}

// Evicts what lies in the key's claim, unless a frame may still be drawing some of it.
bool Cache::clear_claim(EntryId id) {
    const EntryId claim = entries_[id].partner;
    const std::span<const EntryId> others = boxes_in(boxes().place_of(claim));
    if (std::ranges::any_of(
            others, [&](EntryId other) { return other != claim && policy().is_in_flight(entries_[other]); }))
        return false;
    for (const EntryId other : others)
        if (other != claim && other != id) release(evict(other));
    return true;
}

void Cache::drop_claim(EntryId id) {
    if (entries_[id].partner == 0) return;
    remove_box(std::exchange(entries_[id].partner, 0));
    --claim_count_;
    this_frame_.hopeless.fill(kNothing);
}

void Cache::drop_all_claims() {
    for (const EntryId id : pending_.span().first(pending_count_)) {
        if (entries_[id].has_key()) drop_claim(id);
        if (entries_[id].state == State::kLeaving) entries_[id].state = State::kHeld;
    }
    this_frame_.hopeless.fill(kNothing);
}

} // namespace snug::detail
