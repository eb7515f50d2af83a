// Every call holds the GIL, which keeps two threads out of one cache.
#include "hosts/python/conversions.h"

#include <nanobind/stl/tuple.h>

#include <memory>
#include <utility>

namespace snug::python {
namespace {

using CacheItem = SNUG_VALUE(CacheItem);
using Lookup = SNUG_VALUE(Lookup);

CacheItem cache_item_value(const snug_cache_item &item) {
    return CacheItem::of(item.key, rect_value(item.rect), item.layer, item.age, item.pinned);
}

std::vector<CacheItem> cache_item_values(const std::vector<snug_cache_item> &items) {
    return list_of(items.data(), items.size(), cache_item_value);
}

Lookup lookup_value(const snug_cache_request &request) {
    static const nb::handle answers = nb::tuple(value_class("Answer")).release();
    const nb::object answer = answers[int(request.answer)];
    if (request.answer != SNUG_HIT && request.answer != SNUG_MISS) return Lookup::of(answer, nb::none(), 0);
    return Lookup::of(answer, rect_value(request.rect), request.layer);
}

class Cache {
  public:
    Cache(int32_t width, int32_t height, int32_t padding, int32_t alignment, int32_t frames_in_flight,
          int64_t upload_budget, int32_t layers, bool track_evictions)
        : layers_(layers), tracks_evictions_(track_evictions) {
        snug_cache_options options = snug_cache_defaults();
        options.padding = padding;
        options.alignment = alignment;
        options.frames_in_flight = frames_in_flight;
        options.upload_budget = upload_budget;
        options.layers = layers;
        // A list, since a callback in Python could change the cache in the middle of a call.
        if (track_evictions)
            options.on_evict = [](const snug_cache_item *item, void *user) {
                static_cast<Cache *>(user)->evicted_.push_back(*item);
            };
        options.on_evict_user = this;
        owner_.reset(snug_cache_create(width, height, &options));
        if (!owner_) fail(std::string(kTextureRanges) + "; frames_in_flight and upload_budget from 0");
    }

    snug_cache *own() const { return owner_.get(); }
    snug_cache_stats counts() const { return snug_cache_get_stats(own()); }

    Lookup get(uint64_t key, int32_t w, int32_t h) const {
        snug_cache_request request{key, w, h, {}, {}, 0};
        request.answer = snug_cache_get(own(), key, w, h, &request.rect);
        if (snug_cache_item item{}; layers_ > 1 && snug_cache_peek(own(), key, &item))
            request.layer = item.layer;
        return lookup_value(request);
    }

    std::vector<Lookup> get_all(const std::vector<std::tuple<uint64_t, int32_t, int32_t>> &images) const {
        std::vector<snug_cache_request> requests;
        requests.reserve(images.size());
        for (const auto &[key, w, h] : images) requests.push_back({key, w, h, {}, {}, 0});
        snug_cache_get_all(own(), requests.data(), requests.size());
        return list_of(requests.data(), requests.size(), lookup_value);
    }

    std::optional<CacheItem> peek(uint64_t key) const {
        snug_cache_item item{};
        return snug_cache_peek(own(), key, &item) ? std::optional(cache_item_value(item)) : std::nullopt;
    }

    std::vector<CacheItem> items() const {
        std::vector<snug_cache_item> held;
        snug_cache_item item{};
        for (size_t cursor = 0; snug_cache_next(own(), &cursor, &item);) held.push_back(item);
        return cache_item_values(held);
    }

    std::vector<CacheItem> take_evicted() {
        if (!tracks_evictions_) fail("this cache was made without track_evictions=True");
        return cache_item_values(std::exchange(evicted_, {}));
    }

    void grow(int32_t width, int32_t height, std::optional<int32_t> layers) {
        check_growth(snug_cache_grow(own(), width, height, layers.value_or(layers_)));
        layers_ = layers.value_or(layers_);
    }

    SNUG_VALUE(CacheStats) stats() const {
        const snug_cache_stats of = counts();
        return SNUG_VALUE(CacheStats)::of(of.hits, of.uploads, of.full, of.too_large, of.deferred,
                                          of.uploaded_pixels, of.evictions, of.moves);
    }

  private:
    int32_t layers_;
    bool tracks_evictions_;
    std::vector<snug_cache_item> evicted_;
    std::unique_ptr<snug_cache, decltype(&snug_cache_destroy)> owner_{nullptr, snug_cache_destroy};
};

template <auto kCall> bool call_with_key(Cache &cache, uint64_t key) { return kCall(cache.own(), key); }

} // namespace

void bind_cache(nb::module_ &module) {
    const snug_cache_options usual = snug_cache_defaults();
    nb::class_<Cache>(module, "Cache", "Keeps the images of recent frames in one texture.")
        .def(nb::init<int32_t, int32_t, int32_t, int32_t, int32_t, int64_t, int32_t, bool>(), "width"_a,
             "height"_a, nb::kw_only(), "padding"_a = usual.padding, "alignment"_a = usual.alignment,
             "frames_in_flight"_a = usual.frames_in_flight, "upload_budget"_a = usual.upload_budget,
             "layers"_a = usual.layers, "track_evictions"_a = false)
        .def("get", &Cache::get, "key"_a, "w"_a, "h"_a,
             "Ask in every frame that draws the image. A key is from 0 to 2**64 - 1.")
        .def("get_all", &Cache::get_all, "images"_a,
             "Takes (key, w, h) for each image of a frame, and refuses fewer than get() would.")
        .def("next_frame", [](Cache &cache) { snug_cache_next_frame(cache.own()); })
        .def("peek", &Cache::peek, "key"_a, "It does not count as a use, so do not draw from it.")
        .def("pin", call_with_key<snug_cache_pin>, "key"_a, "A pinned key is never evicted or moved.")
        .def("unpin", call_with_key<snug_cache_unpin>, "key"_a)
        .def("invalidate", call_with_key<snug_cache_invalidate>, "key"_a, "The key is a miss next time.")
        .def("clear", [](Cache &cache) { snug_cache_clear(cache.own()); })
        .def("grow", &Cache::grow, "width"_a, "height"_a, "layers"_a = nb::none(),
             "No image moves, so copy the old texture to the origin of the new one.")
        .def("items", &Cache::items)
        .def("take_evicted", &Cache::take_evicted, "The keys that were evicted since the last call.")
        .def("stats", &Cache::stats)
        .def("__len__", [](const Cache &cache) { return cache.counts().item_count; })
        .def_prop_ro("occupancy", [](const Cache &cache) { return cache.counts().occupancy; });
}

} // namespace snug::python
