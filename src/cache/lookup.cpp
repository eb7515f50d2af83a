// Every answer but a plain hit.
#include "cache/cache.h"

namespace snug::detail {

snug_lookup Cache::miss(uint64_t key, EntryId id, Size size, Rect &where) {
    if (size.w >= 0 && size.h >= 0 && area(size) == 0) {
        ++stats_.hits;
        where = {0, 0, size.w, size.h};
        return SNUG_HIT;
    }
    if (!is_item_size(size) || !fits(spacing_.room_for(size), boxes().size())) {
        ++stats_.too_large;
        return SNUG_TOO_LARGE;
    }
    const bool is_known = id != 0 && entries_[id].has_size(size);
    entries_[id].unasked = 0;
    // No key moves within a frame.
    if (is_known && entries_[id].is_held() && entries_[id].last_use == frame_) return hit(id, where);
    if (!has_spare_memory() || !dirty_.reserve_one()) {
        if (is_known) return refuse(id, SNUG_FULL, where);
        ++stats_.full;
        return SNUG_FULL;
    }
    if (!is_within_budget(entries_[id], size)) {
        if (id == 0) id = begin_waiting(key, id, size);
        entries_[id].is_resizing = !entries_[id].has_size(size);
        return refuse(id, SNUG_DEFERRED, where);
    }
    if (entries_[id].has_turn) this_frame_.set_aside -= share_of_budget(entries_[id]);
    entries_[id].has_turn = entries_[id].is_resizing = false;
    if (!is_known) id = begin_waiting(key, id, size);
    const EntryId box = find_place(id);
    return box != 0 ? upload(id, box, where) : refuse(id, SNUG_FULL, where);
}

// `old` is the key at another size, if any.
EntryId Cache::begin_waiting(uint64_t key, EntryId old, Size size) {
    const bool pinned = entries_[old].pinned;
    const uint64_t value = old != 0 ? entries_.value_of(old) : 0;
    if (old != 0) {
        drop_key(old);
        this_frame_.hopeless.fill(kNothing);
    }
    const EntryId id = entries_.add(State::kWaiting, size);
    Entry &entry = entries_[id];
    entry.key = key;
    entry.pinned = pinned;
    entry.visits = history_.record_miss(key, frame_);
    entries_.value_of(id) = value;
    entries_.insert_key(id);
    return id;
}

// A key that must move is shown at its old place meanwhile, but not for ever: two could wait for each other.
snug_lookup Cache::refuse(EntryId id, snug_lookup answer, Rect &where) {
    Entry &entry = entries_[id];
    add_pending(id);
    entry.is_deferred |= answer == SNUG_DEFERRED;
    entry.wants_room |= answer == SNUG_FULL;
    if (entry.is_held() && !entry.is_resizing && (answer == SNUG_DEFERRED || entry.waited < patience()))
        return hit(id, where);
    ++(answer == SNUG_FULL ? stats_.full : stats_.deferred);
    return answer;
}

bool Cache::is_within_budget(const Entry &entry, Size size) const {
    const int64_t spent = this_frame_.uploaded + (entry.has_turn ? 0 : this_frame_.set_aside);
    return options_.upload_budget == 0 || spent == 0 || spent + area(size) <= options_.upload_budget;
}

// To evict an image that this frame is about to ask for could make it blink.
Cache::Scene Cache::guess_scene() const {
    const uint64_t trust = did_scene_go_on_ ? 4 : 0;
    return kept_in_frame() + trust > this_frame_.fresh ? Scene::kGoesOn : Scene::kIsOver;
}

// Returns the entry whose box is now clear for the key's pixels: its own, or its claim. 0 if there is none
// yet.
EntryId Cache::find_place(EntryId id) {
    const auto from_claim = [&] { return clear_claim(id) ? entries_[id].partner : 0; };
    const auto at = [&](const Place &place) {
        if (entries_[id].is_held()) return add_claim(id, place);
        occupy(id, place);
        return id;
    };
    if (entries_[id].partner != 0) return from_claim();
    const Size room = room_for(id);
    const Scene scene = guess_scene();
    if (const std::optional<Place> place = make_room(room, scene)) return at(*place);
    // With frames in flight, the last frame's items cannot go before the next.
    if (options_.frames_in_flight > 0 || entries_[id].is_held()) return 0;

    const bool has_drawn = kept_in_frame() + this_frame_.fresh > 0;
    if (scene == Scene::kGoesOn) {
        if (claim_room(id, When::kNow)) return from_claim();
        if (!has_drawn && claim_new_layout()) return from_claim();
        if (kept_in_frame() > 0) return 0;
    }
    // Nothing shows that the last frame's items, or those that it refused, are still wanted.
    if (claim_count_ > 0 && kept_in_frame() == 0) drop_all_claims();
    const std::optional<Place> place = make_room(room, Scene::kIsOver);
    return place && space_.reserve(entries_.id_end()) ? at(*place) : 0;
}

snug_lookup Cache::upload(EntryId id, EntryId box, Rect &where) {
    const bool is_move = entries_[id].is_held() || entries_[id].is_moving;
    stats_.moves += uint64_t(is_move);
    ++(is_move || entries_[id].waited > 0 ? this_frame_.moved : this_frame_.fresh);
    Entry &entry = entries_[box];
    if (box != id) {
        const Entry old = entries_[id];
        entries_.value_of(box) = entries_.value_of(id);
        entries_[id].partner = entry.partner = 0;
        drop_key(id);
        --claim_count_;
        entry.key = old.key;
        entry.visits = old.visits;
        entry.pinned = old.pinned;
        entries_.insert_key(box);
    }
    entry.state = State::kHeld;
    entry.last_use = frame_;
    entry.is_moving = false;
    const int64_t pixels = area(entry.size());
    ++stats_.uploads;
    ++stats_.item_count;
    stats_.uploaded_pixels += uint64_t(pixels);
    this_frame_.uploaded += pixels;
    held_area_ += pixels;
    pressure_.note_upload(pixels);
    where = entry.rect();
    dirty_.add(where, entry.layer);
    return SNUG_MISS;
}

void Cache::get_all(std::span<snug_cache_request> requests) {
    const auto answer = [&](snug_cache_request &request) {
        request.answer = get(request.key, {request.w, request.h}, request.rect);
        if (request.answer == SNUG_HIT || request.answer == SNUG_MISS)
            request.layer = entries_[entries_.find(request.key)].layer;
    };
    size_t miss_count = 0;
    for (snug_cache_request &request : requests) {
        const EntryId id = entries_.find(request.key);
        const bool is_hit = is_plain_hit(id, {request.w, request.h});
        request.rect = {};
        request.answer = is_hit ? hit(id, request.rect) : SNUG_FULL;
        request.layer = is_hit ? entries_[id].layer : 0;
        miss_count += size_t(!is_hit);
    }
    // Without memory to sort them, they go in the order given.
    const bool is_sorted = order_.size() >= 2 * miss_count || order_.grow_to(4 * miss_count, 0);
    for (size_t i = 0, count = 0; i < requests.size() && count < miss_count; ++i) {
        if (requests[i].answer == SNUG_HIT) continue;
        if (is_sorted) {
            order_[count++] = {uint64_t(area(Size{requests[i].w, requests[i].h})), uint32_t(i)};
        } else {
            answer(requests[i]);
        }
    }
    if (!is_sorted) return;
    sort_falling(order_.span().first(miss_count), order_.span().subspan(miss_count));
    for (const Keyed &miss : order_.span().first(miss_count)) answer(requests[miss.index]);
}

} // namespace snug::detail
