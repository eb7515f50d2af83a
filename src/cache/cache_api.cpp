#include "cache/cache.h"

using namespace snug::detail;

struct snug_cache : Cache {
    using Cache::Cache;
};

snug_cache_options snug_cache_defaults(void) {
    snug_cache_options options{};
    options.alignment = 1;
    options.layers = 1;
    return options;
}

snug_cache *snug_cache_create(int32_t w, int32_t h, const snug_cache_options *options) {
    snug_cache_options chosen = options ? *options : snug_cache_defaults();
    if (chosen.layers == 0) chosen.layers = 1;
    if (!is_texture_size({w, h}) || !Spacing{chosen.padding, chosen.alignment}.is_valid() ||
        chosen.frames_in_flight < 0 || chosen.upload_budget < 0 || chosen.layers < 1 ||
        chosen.layers > SNUG_MAX_LAYERS || !is_valid(chosen.allocator))
        return nullptr;
    auto *cache = heap_new<snug_cache>(chosen.allocator, Size{w, h}, chosen);
    if (cache && !cache->start()) snug_cache_destroy(std::exchange(cache, nullptr));
    return cache;
}

void snug_cache_destroy(snug_cache *cache) {
    if (cache) heap_delete(cache->allocator(), cache);
}

void snug_cache_next_frame(snug_cache *cache) { cache->next_frame(); }

snug_lookup snug_cache_get(snug_cache *cache, uint64_t key, int32_t w, int32_t h, snug_rect *where) {
    Rect unwanted{};
    return cache->get(key, {w, h}, where ? *where : unwanted);
}

void snug_cache_get_all(snug_cache *cache, snug_cache_request *requests, size_t count) {
    cache->get_all({requests, count});
}

size_t snug_cache_dirty(snug_cache *cache, int64_t call_cost, const snug_dirty_rect **rects) {
    const std::span<const snug_dirty_rect> merged = cache->dirty(call_cost);
    *rects = merged.data();
    return merged.size();
}

bool snug_cache_peek(const snug_cache *cache, uint64_t key, snug_cache_item *item) {
    const EntryId id = cache->find_held(key);
    if (id != 0 && item) *item = cache->item_at(id);
    return id != 0;
}

bool snug_cache_set_value(snug_cache *cache, uint64_t key, uint64_t value) {
    return cache->set_value(key, value);
}
uint64_t snug_cache_get_value(const snug_cache *cache, uint64_t key) { return cache->value(key); }
void snug_cache_clear(snug_cache *cache) { cache->clear(); }
snug_status snug_cache_grow(snug_cache *cache, int32_t w, int32_t h, int32_t layers) {
    return cache->grow({w, h}, layers);
}

bool snug_cache_pin(snug_cache *cache, uint64_t key) { return cache->set_pinned(key, true); }
bool snug_cache_unpin(snug_cache *cache, uint64_t key) { return cache->set_pinned(key, false); }
bool snug_cache_invalidate(snug_cache *cache, uint64_t key) { return cache->invalidate(key); }
bool snug_cache_next(const snug_cache *cache, size_t *cursor, snug_cache_item *item) {
    return cache->next(*cursor, *item);
}
snug_cache_stats snug_cache_get_stats(const snug_cache *cache) { return cache->stats(); }
