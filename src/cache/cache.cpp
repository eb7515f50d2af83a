// To make room, the cache evicts a few of the idlest items, and stops when a hole fits. If none does, it
// clears a run of neighbours around one idle item. As a last resort it searches the whole texture for the
// cheapest such run, which takes a pass over the items.
#include "cache/cache.h"

namespace snug::detail {
namespace {

constexpr int kMostBlindEvictions = 16;
constexpr size_t kMostSpots = 32; // tried around idle items, before the whole texture is searched

} // namespace

Cache::Cache(Size texture, const snug_cache_options &options)
    : options_(options), spacing_{options.padding, options.alignment}, texture_(texture),
      entries_(options.allocator), history_(options.allocator), victims_(options.allocator),
      doomed_(options.allocator), space_(options.allocator) {}

bool Cache::start() {
    if (!space_.reserve(0)) return false;
    space_.reset(spacing_.room_in(texture_), 1);
    return has_spare_memory();
}

// All of it goes by the number of nodes, which the texture bounds.
bool Cache::has_spare_memory() {
    if (!space_.has_spare_nodes()) return false;
    const size_t nodes = space_.capacity();
    return doomed_.size() == nodes || (entries_.reserve(nodes) && history_.reserve(2 * nodes) &&
                                       victims_.reserve(nodes) && doomed_.grow_to(nodes));
}

snug_lookup Cache::miss(uint64_t key, NodeId id, Size size, Rect &where) {
    if (size.w >= 0 && size.h >= 0 && area(size) == 0) {
        ++stats_.hits;
        where = {0, 0, size.w, size.h};
        return SNUG_HIT;
    }
    if (!is_item_size(size) || !fits(spacing_.leaf_for(size), space_.size())) {
        ++stats_.too_large;
        return SNUG_TOO_LARGE;
    }
    if (options_.upload_budget > 0 && uploaded_this_frame_ > 0 &&
        uploaded_this_frame_ + area(size) > options_.upload_budget) {
        ++stats_.deferred;
        return SNUG_DEFERRED;
    }
    if (id == kNoNode || !has_size(id, size)) {
        const bool pinned = id != kNoNode && entries_[id].pinned;
        const bool has_memory = has_spare_memory();
        if (id != kNoNode && has_memory) disown(id);
        id = has_memory ? reserve(key, size) : kNoNode;
        if (id == kNoNode) {
            note_refusal({key, size});
            ++stats_.full;
            return SNUG_FULL;
        }
        entries_[id].pinned = pinned;
    }
    entries_[id].state = Entry::State::kHeld;
    entries_[id].last_use = frame_;
    ++stats_.uploads;
    ++stats_.item_count;
    stats_.uploaded_pixels += uint64_t(area(size));
    uploaded_this_frame_ += area(size);
    held_area_ += area(size);
    where = space_[id].item_rect();
    return SNUG_MISS;
}

NodeId Cache::reserve(uint64_t key, Size size) {
    const uint8_t returns = history_.record_miss(key, frame_);
    const Size room = spacing_.leaf_for(size);
    NodeId free_leaf = space_.find(room);
    if (free_leaf == kNoNode) free_leaf = make_room(room);
    if (free_leaf == kNoNode) return kNoNode;
    const NodeId id = space_.take(free_leaf, room, ++last_serial_);
    space_[id].item = {last_serial_, uint16_t(size.w), uint16_t(size.h)};
    entries_[id] = {key, frame_, returns, Entry::State::kReserved, false};
    entries_.insert(id);
    return id;
}

// Evicting the idlest items often opens a hole, and they would go soon anyway. If it does not, going on could
// empty the cache for one large item, so then only the neighbours of one idle item go.
NodeId Cache::make_room(Size room) {
    if (fits(hopeless_, room)) return kNoNode;
    const Policy now = policy();
    int64_t freed = 0;
    for (int tries = 0; tries < kMostBlindEvictions && freed < 4 * area(room); ++tries) {
        const NodeId victim = victims_.peek(now);
        if (victim == kNoNode) break;
        freed += area(space_[victim].size());
        if (const NodeId hole = evict(victim); fits(room, space_[hole].size())) return hole;
    }
    Clearing best;
    for (size_t i = 0; i < kMostSpots && best.first == kNoNode; ++i)
        if (const NodeId victim = victims_.peek(now, i)) best = find_clearing_around(now, victim, room);
    if (best.first == kNoNode) best = find_clearing(now, room);
    if (best.first != kNoNode) return clear(best, room);
    hopeless_ = room;
    return kNoNode;
}

NodeId Cache::clear(const Clearing &clearing, Size room) {
    size_t count = 0;
    for (NodeId top = clearing.first; top != space_[clearing.last].next; top = space_[top].next) {
        for_each_item(space_, top, [&](NodeId id) {
            doomed_[count++] = id;
            return true;
        });
    }
    // A run of one free leaf is one that the bins' short look missed.
    NodeId hole = clearing.first;
    for (size_t i = 0; i < count && (i == 0 || !fits(room, space_[hole].size())); ++i)
        hole = evict(doomed_[i]);
    return hole;
}

void Cache::uncount(NodeId held) {
    --stats_.item_count;
    held_area_ -= area(space_[held].item_rect());
}

NodeId Cache::evict(NodeId id) {
    const Entry &entry = entries_[id];
    if (entry.state == Entry::State::kHeld) {
        history_.record_eviction(entry, frame_);
        ++stats_.evictions;
        uncount(id);
        if (options_.on_evict) {
            const snug_cache_item item = item_at(id);
            options_.on_evict(&item, options_.on_evict_user);
        }
    }
    if (entry.state != Entry::State::kOrphan) entries_.erase(id);
    return space_.release(id);
}

// Takes an item's key away. Its room is freed as soon as no frame may be drawing it.
void Cache::disown(NodeId id) {
    Entry &entry = entries_[id];
    const bool has_pixels = entry.state == Entry::State::kHeld;
    if (has_pixels) uncount(id);
    entries_.erase(id);
    entry.state = Entry::State::kOrphan;
    entry.pinned = false;
    if (has_pixels && policy().is_in_use(entry)) return;
    space_.release(id);
    hopeless_ = kNothing;
}

void Cache::note_refusal(Refusal refusal) {
    for (Refusal &kept : refusals_)
        if (area(refusal.size) > area(kept.size)) std::swap(kept, refusal);
}

// Between frames the least is in use, so this is the best moment for an item that needs much room.
void Cache::next_frame() {
    ++frame_;
    uploaded_this_frame_ = 0;
    hopeless_ = kNothing;
    if (area(refusals_[0].size) == 0) return;
    for (const auto &[key, size] : std::exchange(refusals_, {}))
        if (area(size) > 0 && entries_.find(key) == kNoNode && has_spare_memory()) reserve(key, size);
}

NodeId Cache::find_held(uint64_t key) const {
    const NodeId id = entries_.find(key);
    return id != kNoNode && entries_[id].state == Entry::State::kHeld ? id : kNoNode;
}

bool Cache::set_pinned(uint64_t key, bool pinned) {
    const NodeId id = find_held(key);
    if (id == kNoNode) return false;
    entries_[id].pinned = pinned;
    hopeless_ = kNothing;
    return true;
}

bool Cache::invalidate(uint64_t key) {
    const NodeId id = find_held(key);
    if (id != kNoNode) disown(id);
    return id != kNoNode;
}

snug_cache_item Cache::item_at(NodeId id) const {
    return {entries_[id].key, space_[id].item_rect(), frame_ - entries_[id].last_use, entries_[id].pinned};
}

bool Cache::next(size_t &cursor, snug_cache_item &item) const {
    while (cursor < space_.id_end()) {
        const auto id = NodeId(cursor++);
        if (space_[id].kind != NodeKind::kItem || entries_[id].state != Entry::State::kHeld) continue;
        item = item_at(id);
        return true;
    }
    return false;
}

snug_cache_stats Cache::stats() const {
    snug_cache_stats stats = stats_;
    stats.occupancy = double(held_area_) / double(area(texture_));
    return stats;
}

} // namespace snug::detail
