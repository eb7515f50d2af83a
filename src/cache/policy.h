// How much the cache would lose with each item.
#pragma once

#include "cache/entries.h"

#include <array>

namespace snug::detail {

struct Policy {
    const Entries &entries;
    uint32_t frame;
    uint32_t frames_in_flight;
    uint32_t loop_period; // see History

    // These are for an entry that has pixels.
    bool is_in_flight(const Entry &entry) const { return frame - entry.last_use <= frames_in_flight; }
    bool is_in_scene(const Entry &entry) const { return frame - entry.last_use <= 1; }
    bool is_evictable(const Entry &entry) const {
        return entry.state == Entry::State::kHeld && !entry.pinned && !is_in_flight(entry);
    }

    // A key that keeps coming back counts as younger.
    static constexpr std::array<uint32_t, kMostReturns + 1> kSixteenths{16, 11, 8, 7, 6, 5};

    // A guess at the frames until its next use, in 16ths and below 2^28. The larger, the sooner it goes.
    uint32_t idleness(const Entry &entry) const {
        constexpr uint32_t kLongest = (1 << 24) - 1;
        const uint32_t age = std::min(frame - entry.last_use, kLongest / 2);
        if (loop_period == 0) return age * kSixteenths[entry.returns];
        // What has missed its turn is no part of the loop.
        return 16 * (age > loop_period + loop_period / 8
                         ? age
                         : std::min(loop_period, kLongest) - std::min(age, loop_period));
    }

    // Its area over the square of its idleness.
    uint64_t loss(const Entry &entry) const {
        const uint64_t frames = idleness(entry) + 16;
        return (uint64_t(area(entry.size())) << 26) / (frames * frames) + 1;
    }
};

} // namespace snug::detail
