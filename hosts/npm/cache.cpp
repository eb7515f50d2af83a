// A key is a safe integer, so it travels as a double.
#include "hosts/npm/numbers.h"

extern "C" __attribute__((import_module("host"), import_name("on_evict"))) void on_evict(double key);

namespace snug::npm {

snug_cache *SNUG_EXPORT(cache_create)(int32_t w, int32_t h, bool lists_evictions) {
    snug_cache_options options = snug_cache_defaults();
    NumberReader().read(options.padding, options.alignment, options.frames_in_flight, options.upload_budget,
                        options.layers);
    if (lists_evictions)
        options.on_evict = [](const snug_cache_item *item, void *) { on_evict(double(item->key)); };
    return snug_cache_create(w, h, &options);
}

void SNUG_EXPORT(cache_destroy)(snug_cache *cache) { snug_cache_destroy(cache); }

snug_lookup SNUG_EXPORT(cache_get)(snug_cache *cache, double key, int32_t w, int32_t h, bool has_layers) {
    snug_rect rect{};
    const snug_lookup answer = snug_cache_get(cache, uint64_t(key), w, h, &rect);
    snug_cache_item item{};
    if (has_layers) snug_cache_peek(cache, uint64_t(key), &item);
    NumberWriter().write(rect, item.layer);
    return answer;
}

void SNUG_EXPORT(cache_next_frame)(snug_cache *cache) { snug_cache_next_frame(cache); }

bool SNUG_EXPORT(cache_has)(const snug_cache *cache, double key) {
    return snug_cache_peek(cache, uint64_t(key), nullptr);
}

bool SNUG_EXPORT(cache_pin)(snug_cache *cache, double key) { return snug_cache_pin(cache, uint64_t(key)); }

bool SNUG_EXPORT(cache_unpin)(snug_cache *cache, double key) {
    return snug_cache_unpin(cache, uint64_t(key));
}

bool SNUG_EXPORT(cache_invalidate)(snug_cache *cache, double key) {
    return snug_cache_invalidate(cache, uint64_t(key));
}

void SNUG_EXPORT(cache_clear)(snug_cache *cache) { snug_cache_clear(cache); }

snug_status SNUG_EXPORT(cache_grow)(snug_cache *cache, int32_t w, int32_t h, int32_t layers) {
    return snug_cache_grow(cache, w, h, layers);
}

void SNUG_EXPORT(cache_stats)(const snug_cache *cache) {
    const snug_cache_stats of = snug_cache_get_stats(cache);
    NumberWriter().write(of.hits, of.uploads, of.full, of.too_large, of.deferred, of.uploaded_pixels,
                         of.evictions, of.moves, of.item_count, of.occupancy);
}

} // namespace snug::npm
