#pragma once

#include "hosts/replay/trace.h"

#include <snugpack/cache.hpp>

namespace snug::tool {

// How a cache of one size fared.
struct Replay {
    Size texture;
    CacheStats stats;
    double hit_rate;
    uint64_t peak_upload;  // pixels in one frame
    double mean_occupancy; // at the ends of frames
    std::vector<CacheItem> last_items;
    uint32_t longest_wait = 0; // frames in a row that one image was full or deferred
};

Replay replay(const Trace &trace, Size texture, const CacheOptions &options);

// The textures after the last frame, side by side and to one scale, coloured by age.
std::string draw_svg(std::span<const Replay> replays);

// Whether draw_svg made this text.
bool is_replay_svg(std::string_view text);

} // namespace snug::tool
