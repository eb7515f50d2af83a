// The cache's life, its frames, and the calls that change what it holds.
#include "cache/cache.h"

namespace snug::detail {

Cache::Cache(Size texture, const snug_cache_options &options)
    : options_(options), spacing_{options.padding, options.alignment}, texture_(texture),
      entries_(options.allocator), history_(options.allocator), victims_(options.allocator),
      dirty_(options.allocator), pending_(options.allocator), found_(options.allocator),
      displaced_(options.allocator), order_(options.allocator), space_(options.allocator),
      open_(options.allocator) {}

// The arrays double at different counts, so that no one frame copies them all.
bool Cache::start() {
    constexpr size_t kFirstEntries = 447, kFirstBoxes = 544;
    return grow_space(texture_, options_.layers, kFirstBoxes) && entries_.reserve(kFirstEntries) &&
           has_spare_memory();
}

bool Cache::grow_space(Size texture, int32_t layers, size_t id_end) {
    Pressure pressure = pressure_;
    pressure.note_growth(area(texture) * layers, 2 * layers);
    space_.set_thorough(pressure.is_high());
    if (!space_.grow(spacing_.room_in(texture), layers, id_end)) return false;
    pressure_ = pressure;
    texture_ = texture;
    return true;
}

// For a key and its next box.
bool Cache::has_spare_memory() {
    constexpr size_t kMinGhosts = 2048;
    if (!entries_.reserve(entries_.count() + 2) || !space_.reserve(size_t{entries_.id_end()} + 2))
        return false;
    const size_t ids = entries_.capacity();
    return history_.reserve(std::max(3 * entries_.count(), kMinGhosts)) &&
           (displaced_.size() == ids || (victims_.reserve(ids) && pending_.grow_to(ids, pending_count_) &&
                                         found_.grow_to(ids) && displaced_.grow_to(ids)));
}

void Cache::add_pending(EntryId id) {
    if (entries_[id].is_pending) return;
    entries_[id].is_pending = true;
    pending_[pending_count_++] = id;
}

void Cache::occupy(EntryId id, const Place &place) {
    space_.occupy(id, place);
    entries_[id].x = uint16_t(place.box.left);
    entries_[id].y = uint16_t(place.box.top);
    entries_[id].layer = place.layer;
}

void Cache::remove_box(EntryId id) {
    pressure_.note_holes(area(entries_[id].size()), 1);
    space_.set_thorough(pressure_.is_high());
    release(space_.remove(id));
    entries_.remove(id);
}

// Its box is freed as soon as no frame may be drawing it.
void Cache::drop_key(EntryId id) {
    Entry &entry = entries_[id];
    drop_claim(id);
    entries_.erase_key(id);
    if (!entry.is_held()) return entries_.remove(id);
    --stats_.item_count;
    held_area_ -= area(entry.size());
    if (!policy().is_in_flight(entry)) return remove_box(id);
    entry.state = State::kOrphan;
    add_pending(id);
}

void Cache::next_frame() {
    const uint64_t kept = kept_in_frame();
    did_scene_go_on_ = 2 * kept >= drawn_last_frame_;
    drawn_last_frame_ = kept + this_frame_.fresh;
    pressure_.end_frame(frame_, drawn_last_frame_, entries_);
    ++frame_;
    this_frame_ = {stats_.hits};
    dirty_.clear();
    if (pending_count_ == 0) return;
    see_to_pending();
    claim_for_refused();
    give_turns();
}

void Cache::see_to_pending() {
    // An image that is drawn every few frames keeps its claim, unless others need the room.
    constexpr uint8_t kMaxUnasked = 8;
    const auto is_unsettled = [](const Entry &entry) {
        return entry.has_key() && (entry.state != State::kHeld || entry.is_deferred);
    };
    const std::span<EntryId> pending = pending_.span().first(pending_count_);
    const bool is_crowded = std::ranges::any_of(pending, [&](EntryId id) {
        return entries_[id].has_key() && entries_[id].wants_room && entries_[id].partner == 0;
    });
    for (const EntryId id : pending) {
        Entry &entry = entries_[id];
        if (entry.state == State::kOrphan && !policy().is_in_flight(entry)) remove_box(id);
        if (!is_unsettled(entry)) continue;
        entry.waited = uint16_t(std::min(entry.waited + 1, UINT16_MAX));
        entry.unasked = std::min(uint8_t(entry.unasked + 1), uint8_t(kMaxUnasked + 1));
        if (entry.unasked <= (is_crowded ? 1 : kMaxUnasked)) continue;
        if (entry.state == State::kWaiting && !entry.pinned) {
            drop_key(id);
        } else {
            drop_claim(id);
        }
    }
    pending_count_ = 0;
    for (const EntryId id : pending) {
        Entry &entry = entries_[id];
        if (entry.state == State::kLeaving && !is_under_claim(id)) {
            drop_claim(id);
            entry.state = State::kHeld;
        }
        entry.is_pending = is_unsettled(entry) || entry.state == State::kOrphan;
        if (entry.is_pending) {
            pending_[pending_count_++] = id;
        } else {
            entry.waited = 0;
            entry.has_turn = entry.wants_room = false;
        }
    }
}

// Those that have waited longest get the budget first, or images that are asked for earlier could starve
// them.
void Cache::give_turns() {
    constexpr uint16_t kMinWait = 2;
    size_t count = 0;
    for (const EntryId id : pending_.span().first(pending_count_)) {
        Entry &entry = entries_[id];
        if (entry.has_key() && entry.is_deferred && entry.waited >= kMinWait) found_[count++] = id;
        entry.has_turn = entry.is_deferred = entry.wants_room = false;
    }
    const std::span<EntryId> starving = found_.span().first(count);
    std::ranges::sort(starving, {}, [&](EntryId id) { return std::pair(-entries_[id].waited, id); });
    for (const EntryId id : starving) {
        const int64_t pixels = share_of_budget(entries_[id]);
        if (this_frame_.set_aside > 0 && this_frame_.set_aside + pixels > options_.upload_budget) break;
        this_frame_.set_aside += pixels;
        entries_[id].has_turn = true;
    }
}

EntryId Cache::find_held(uint64_t key) const {
    const EntryId id = entries_.find(key);
    return entries_[id].is_held() ? id : 0;
}

// A pinned key that came back at another size keeps its pin while it waits.
bool Cache::set_pinned(uint64_t key, bool pinned) {
    const EntryId id = entries_.find(key);
    if (!entries_[id].is_held() && !entries_[id].pinned) return false;
    if (pinned && entries_[id].state == State::kLeaving) drop_all_claims();
    entries_[id].pinned = pinned;
    this_frame_.hopeless.fill(kNothing);
    return true;
}

bool Cache::set_value(uint64_t key, uint64_t value) {
    const EntryId id = find_held(key);
    if (id != 0) entries_.value_of(id) = value;
    return id != 0;
}

uint64_t Cache::value(uint64_t key) const {
    const EntryId id = find_held(key);
    return id != 0 ? entries_.value_of(id) : 0;
}

bool Cache::invalidate(uint64_t key) {
    const EntryId id = entries_.find(key);
    if (!entries_[id].is_held() && !entries_[id].pinned) return false;
    drop_key(id);
    this_frame_.hopeless.fill(kNothing);
    return true;
}

void Cache::clear() {
    drop_all_claims();
    for (EntryId id = 1; id < entries_.id_end(); ++id)
        if (entries_[id].has_key()) drop_key(id);
    this_frame_.set_aside = 0;
}

snug_status Cache::grow(Size texture, int32_t layers) {
    if (!is_texture_size(texture) || !fits(texture_, texture) || layers < boxes().layers() ||
        layers > SNUG_MAX_LAYERS)
        return SNUG_ERROR_INVALID_ARGUMENT;
    if (!grow_space(texture, layers, entries_.id_end())) return SNUG_ERROR_OUT_OF_MEMORY;
    failed_layouts_ = 0;
    drop_all_claims();
    return SNUG_OK;
}

snug_cache_item Cache::item_at(EntryId id) const {
    const Entry &entry = entries_[id];
    return {entry.key, entry.rect(), frame_ - entry.last_use, entry.pinned, entry.layer};
}

bool Cache::next(size_t &cursor, snug_cache_item &item) const {
    while (cursor < entries_.id_end()) {
        const auto id = EntryId(cursor++);
        if (!entries_[id].is_held()) continue;
        item = item_at(id);
        return true;
    }
    return false;
}

snug_cache_stats Cache::stats() const {
    snug_cache_stats stats = stats_;
    stats.occupancy = double(held_area_) / double(area(texture_) * boxes().layers());
    return stats;
}

} // namespace snug::detail
