// Making room at once, of items that no frame draws.
#include "cache/cache.h"

namespace snug::detail {

// Evicting the idlest items often opens a hole, and they would go soon anyway. If it does not, going on could
// empty the cache for one large item, so then only those in the cheapest window go.
std::optional<Place> Cache::make_room(Size room, Scene scene) {
    constexpr size_t kChoices = 2;
    constexpr int kMostBlindEvictions = 16;
    constexpr size_t kLeastSpots = 8,
                     kMostSpots = 32; // tried around idle items, before the whole texture is searched
    std::optional<Place> place = space_->find(room, kChoices);
    Size &hopeless = this_frame_.hopeless[size_t(scene)];
    if (place || fits(hopeless, room)) return place;

    const Policy now = policy();
    const auto may_go = [&](EntryId id) {
        return now.is_evictable(entries_[id]) && (scene == Scene::kIsOver || !now.is_in_scene(entries_[id]));
    };
    int64_t freed = 0;
    for (int tries = 0; tries < kMostBlindEvictions && freed < area(room); ++tries) {
        const EntryId victim = victims_.peek(now);
        if (!may_go(victim)) break;
        freed += area(entries_[victim].size());
        evict(victim);
        if ((place = space_->find(room, kChoices))) return place;
    }

    WindowSearch search(*space_, room,
                        [&](EntryId id) { return may_go(id) ? now.loss(entries_[id]) : kBlocked; });
    for (size_t i = 0; i < (search.best() ? kLeastSpots : kMostSpots); ++i)
        if (const EntryId victim = victims_.peek(now, i); may_go(victim)) search.try_around(victim);
    if (!search.best()) search.try_samples(entries_.id_end(), may_go);
    search.try_everywhere(open_);
    if (!search.best()) {
        hopeless = room;
        return std::nullopt;
    }
    for (const EntryId id : boxes_in(*search.best())) evict(id);
    return space_->find(room, kChoices).value_or(*search.best());
}

// Until the next call.
std::span<const EntryId> Cache::boxes_in(const Place &place) {
    size_t count = 0;
    space_->for_each_in(place, [&](EntryId id, const Box & /*box*/) {
        found_[count++] = id;
        return true;
    });
    return found_.span().first(count);
}

// A key with a claim goes on to wait for that.
void Cache::evict(EntryId id) {
    Entry &entry = entries_[id];
    ++stats_.evictions;
    if (options_.on_evict) {
        const snug_cache_item item = item_at(id);
        options_.on_evict(&item, options_.on_evict_user);
    }
    if (entry.partner == 0) {
        history_.record_eviction(entry, frame_);
        return drop_key(id);
    }
    --stats_.item_count;
    held_area_ -= area(entry.size());
    space_->vacate(id, true);
    entries_.value_of(id) = 0;
    entry.state = State::kWaiting;
    entry.is_moving = true;
}

} // namespace snug::detail
