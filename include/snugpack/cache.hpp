// The streaming cache for C++20. <snugpack/snugpack.h> states each call's contract.
//
//     const snug::Lookup found = cache.get(key, w, h);
//     if (found.needs_upload()) upload(found.rect);
//     if (found) draw(found.rect);
#pragma once

#include <snugpack/require_cpp20.hpp>
#ifdef SNUG_HAS_CPP20

#include <snugpack/snugpack.h>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace snug {

using CacheItem = snug_cache_item;
using CacheStats = snug_cache_stats;
using CacheRequest = snug_cache_request;
using DirtyRect = snug_dirty_rect;

struct CacheOptions {
    int32_t padding = 0;
    int32_t alignment = 1;
    int32_t frames_in_flight = 0;
    int64_t upload_budget = 0;
    std::function<void(const CacheItem &)> on_evict{}; // must not throw
    snug_allocator allocator{};
    int32_t layers = 1;
};

struct Lookup {
    snug_lookup answer;
    snug_rect rect;
    int32_t layer = 0;

    // Whether `rect` is the image's.
    explicit operator bool() const { return answer == SNUG_HIT || answer == SNUG_MISS; }
    bool needs_upload() const { return answer == SNUG_MISS; }
};

class Cache {
  public:
    // Converts to false if an argument is out of range or memory ran out. Nothing else may be called then.
    Cache(int32_t w, int32_t h, const CacheOptions &options = {}) : layers_(options.layers) {
        snug_cache_options plain = snug_cache_defaults();
        plain.padding = options.padding;
        plain.alignment = options.alignment;
        plain.frames_in_flight = options.frames_in_flight;
        plain.upload_budget = options.upload_budget;
        plain.allocator = options.allocator;
        plain.layers = options.layers;
        if (options.on_evict) {
            on_evict_ = std::make_unique<OnEvict>(options.on_evict);
            plain.on_evict = [](const CacheItem *item, void *user) noexcept {
                (*static_cast<OnEvict *>(user))(*item);
            };
            plain.on_evict_user = on_evict_.get();
        }
        cache_.reset(snug_cache_create(w, h, &plain));
    }
    explicit operator bool() const { return cache_ != nullptr; }
    snug_cache *c_cache() const { return cache_.get(); }

    [[nodiscard]] Lookup get(uint64_t key, int32_t w, int32_t h) {
        Lookup found{};
        found.answer = snug_cache_get(c_cache(), key, w, h, &found.rect);
        if (CacheItem item{}; layers_ > 1 && found && snug_cache_peek(c_cache(), key, &item))
            found.layer = item.layer;
        return found;
    }
    void get_all(std::span<CacheRequest> requests) {
        snug_cache_get_all(c_cache(), requests.data(), requests.size());
    }
    std::span<const DirtyRect> dirty(int64_t call_cost = 4096) {
        const DirtyRect *rects = nullptr;
        const size_t count = snug_cache_dirty(c_cache(), call_cost, &rects);
        return {rects, count};
    }
    void next_frame() { snug_cache_next_frame(c_cache()); }
    bool pin(uint64_t key) { return snug_cache_pin(c_cache(), key); }
    bool unpin(uint64_t key) { return snug_cache_unpin(c_cache(), key); }
    bool invalidate(uint64_t key) { return snug_cache_invalidate(c_cache(), key); }
    void clear() { snug_cache_clear(c_cache()); }
    snug_status grow(int32_t w, int32_t h) { return grow(w, h, layers_); }
    snug_status grow(int32_t w, int32_t h, int32_t layers) {
        const snug_status status = snug_cache_grow(c_cache(), w, h, layers);
        if (status == SNUG_OK) layers_ = layers;
        return status;
    }

    std::optional<CacheItem> peek(uint64_t key) const {
        CacheItem item{};
        return snug_cache_peek(c_cache(), key, &item) ? std::optional(item) : std::nullopt;
    }
    bool set_value(uint64_t key, uint64_t value) { return snug_cache_set_value(c_cache(), key, value); }
    uint64_t value(uint64_t key) const { return snug_cache_get_value(c_cache(), key); }

    template <class Visit> void for_each(Visit visit) const {
        CacheItem item{};
        for (size_t cursor = 0; snug_cache_next(c_cache(), &cursor, &item);) visit(std::as_const(item));
    }
    CacheStats stats() const { return snug_cache_get_stats(c_cache()); }

  private:
    using OnEvict = std::function<void(const CacheItem &)>;
    struct Destroy {
        void operator()(snug_cache *cache) const { snug_cache_destroy(cache); }
    };

    int32_t layers_;
    std::unique_ptr<OnEvict> on_evict_; // on the heap, so that the cache can be moved
    std::unique_ptr<snug_cache, Destroy> cache_;
};

} // namespace snug

#endif
