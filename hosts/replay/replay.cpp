#include "hosts/replay/replay.h"

namespace snug::tool {

Replay replay(const Trace &trace, Size texture, const CacheOptions &options) {
    Cache cache(texture.w, texture.h, options);
    if (!cache) throw std::bad_alloc();
    Replay result{texture, {}, 0, 0, 0, {}};
    const auto end_frame = [&] {
        const uint64_t before = std::exchange(result.stats, cache.stats()).uploaded_pixels;
        result.peak_upload = std::max(result.peak_upload, result.stats.uploaded_pixels - before);
        result.mean_occupancy += result.stats.occupancy / (trace.uses.back().frame + 1.0);
    };
    struct Wait {
        uint32_t first_frame = 0, end_frame = 0;
    };
    std::vector<Wait> waits(trace.key_count);
    uint32_t frame = 0;
    for (const Use &use : trace.uses) {
        if (std::exchange(frame, use.frame) != use.frame) {
            end_frame();
            cache.next_frame();
        }
        const snug_lookup answer = cache.get(use.key, use.size.w, use.size.h).answer;
        if (answer != SNUG_FULL && answer != SNUG_DEFERRED) continue;
        Wait &wait = waits[use.key];
        wait = {wait.end_frame < frame ? frame : wait.first_frame, frame + 1};
        result.longest_wait = std::max(result.longest_wait, wait.end_frame - wait.first_frame);
    }
    end_frame();
    result.hit_rate = double(result.stats.hits) / double(trace.uses.size());
    cache.for_each([&](const CacheItem &item) { result.last_items.push_back(item); });
    return result;
}

} // namespace snug::tool
