// Making room at once, of items that no frame draws.
#include "cache/cache.h"

namespace snug::detail {

// Evicting the idlest items often opens a hole, and they would go soon anyway. If it does not, going on could
// empty the cache for one large item, so then only those in the cheapest window go.
std::optional<Place> Cache::make_room(Size room, Scene scene) {
    space_.set_thorough(pressure_.is_high());
    std::optional<Place> place = space_.find(room);
    Size &hopeless = this_frame_.hopeless[size_t(scene)];
    if (place || fits(hopeless, room)) return place;
    if ((place = replace_idlest(room, scene))) return place;
    if ((place = is_room_scarce() ? evict_singly(room, scene) : evict_batch(room, scene))) return place;
    const std::optional<Place> window = cheapest_window(room, scene);
    if (!window) {
        hopeless = room;
        return std::nullopt;
    }
    for (const EntryId id : boxes_in(*window)) {
        const Place freed = evict(id);
        if (window->box.contains(freed.box)) continue;
        is_clear(freed) ? space_.release_as_it_is(freed) : space_.release_rest(freed);
    }
    if (!space_.is_thorough()) return window;
    space_.release(*window);
    return space_.find(room).value_or(*window);
}

// Whether filling the free room would save a share of the uploads that is worth the time.
bool Cache::is_room_scarce() const {
    constexpr float kWorthSaving = 1.0F / 30;
    const int64_t all = area(texture_) * boxes().layers();
    return space_.is_thorough() ||
           history_.near_miss_share() * float(all - held_area_) >= kWorthSaving * float(all);
}

// 0 if it may not go.
EntryId Cache::idlest(Scene scene, size_t skip) {
    const EntryId id = victims_.peek(policy(), skip);
    return policy_for(scene).is_evictable(entries_[id]) ? id : 0;
}

// If it has nearly the size wanted, as tiles and thumbnails do.
std::optional<Place> Cache::replace_idlest(Size room, Scene scene) {
    if (space_.is_thorough() || claim_count_ > 0) return std::nullopt;
    const EntryId victim = idlest(scene);
    if (victim == 0 || !fits(room, room_for(victim)) || 10 * area(room) < 9 * area(room_for(victim)))
        return std::nullopt;
    const auto [box, layer] = evict(victim);
    return Place{Box::at(box.left, box.top, room), layer};
}

std::optional<Place> Cache::evict_singly(Size room, Scene scene) {
    const bool is_thorough = space_.is_thorough();
    int64_t freed = 0;
    for (int left = is_thorough ? 16 : 2; left > 0 && !(is_thorough && freed >= area(room)); --left) {
        const EntryId victim = idlest(scene);
        if (victim == 0) break;
        freed += area(entries_[victim].size());
        release(evict(victim));
        if (const std::optional<Place> place = space_.find(room)) return place;
    }
    return std::nullopt;
}

// Items of one age often lie together, and then one release finds their whole hole.
std::optional<Place> Cache::evict_batch(Size room, Scene scene) {
    constexpr size_t kItemsPerVictim = 12;
    std::array<Place, HoleTable::kSlots> freed;
    const size_t wanted = std::clamp<size_t>(size_t(stats_.item_count) / kItemsPerVictim, 1, freed.size());
    size_t count = 0;
    for (EntryId victim = 0; count < wanted && (victim = idlest(scene)) != 0;) freed[count++] = evict(victim);
    for (size_t i = 0; i < count; ++i)
        if (i == 0 || !space_.holes().covers(freed[i])) release(freed[i]);
    return space_.find(room);
}

// It looks at the holes that nearly do, then at the idlest items, and at the rest only if it has found none.
std::optional<Place> Cache::cheapest_window(Size room, Scene scene) {
    constexpr size_t kMaxVictims = 32;
    constexpr uint64_t kManyItems = 256;
    const size_t holes = is_room_scarce() ? 5 : 3, least_victims = space_.is_thorough() ? 16 : 0;
    const Policy strict = policy_for(scene);
    WindowSearch search(boxes(), room, [strict, first = &entries_[0]](EntryId id) {
        return std::max(strict.loss(first[id]), kBlocked * uint64_t(!strict.is_evictable(first[id])));
    });
    space_.holes().for_each_nearly_holding(room, holes, [&](const Place &hole) { search.try_around(hole); });
    for (size_t i = 0; i < (search.best() ? least_victims : kMaxVictims); ++i)
        if (const EntryId victim = idlest(scene, i); victim != 0) search.try_around(boxes().place_of(victim));
    if (search.best()) return search.best();
    search.try_samples(entries_.id_end(), [&](EntryId id) { return strict.is_evictable(entries_[id]); });
    if (!search.best() && stats_.item_count > kManyItems) pressure_.note_long_search();
    search.try_everywhere(open_);
    return search.best();
}

// Until the next call.
std::span<const EntryId> Cache::boxes_in(const Place &place) {
    size_t count = 0;
    boxes().for_each_in(place, [&](EntryId id, const Box & /*box*/) {
        found_[count++] = id;
        return true;
    });
    return found_.span().first(count);
}

// The caller releases the place. A key with a claim goes on to wait for that.
Place Cache::evict(EntryId id) {
    Entry &entry = entries_[id];
    ++stats_.evictions;
    if (options_.on_evict) {
        const snug_cache_item item = item_at(id);
        options_.on_evict(&item, options_.on_evict_user);
    }
    --stats_.item_count;
    held_area_ -= area(entry.size());
    if (entry.partner == 0) {
        history_.record_eviction(entry, frame_);
        entries_.erase_key(id);
        entries_.remove(id);
    } else {
        entries_.value_of(id) = 0;
        entry.state = State::kWaiting;
        entry.is_moving = true;
    }
    return space_.remove(id);
}

} // namespace snug::detail
