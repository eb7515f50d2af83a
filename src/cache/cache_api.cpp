#include "cache/cache.h"

using namespace snug::detail;

struct snug_cache : Cache {
    using Cache::Cache;
};

snug_cache_options snug_cache_defaults(void) {
    snug_cache_options options{};
    options.alignment = 1;
    return options;
}

snug_cache *snug_cache_create(int32_t w, int32_t h, const snug_cache_options *options) {
    const snug_cache_options chosen = options ? *options : snug_cache_defaults();
    if (!is_texture_size({w, h}) || !Spacing{chosen.padding, chosen.alignment}.is_valid() ||
        chosen.frames_in_flight < 0 || chosen.upload_budget < 0 || !is_valid(chosen.allocator))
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

bool snug_cache_pin(snug_cache *cache, uint64_t key) { return cache->set_pinned(key, true); }
bool snug_cache_unpin(snug_cache *cache, uint64_t key) { return cache->set_pinned(key, false); }
bool snug_cache_invalidate(snug_cache *cache, uint64_t key) { return cache->invalidate(key); }
bool snug_cache_next(const snug_cache *cache, size_t *cursor, snug_cache_item *item) {
    return cache->next(*cursor, *item);
}
snug_cache_stats snug_cache_get_stats(const snug_cache *cache) { return cache->stats(); }
