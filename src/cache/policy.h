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
        return (entry.state == Entry::State::kHeld) & !entry.pinned & !is_in_flight(entry);
    }

    // A key that keeps coming back counts as younger: its age is divided by (1 + visits)^1.5.
    static constexpr uint32_t kFrame = 256;
    static constexpr std::array<uint16_t, 16> kAgeWeights{kFrame, 91, 49, 32, 23, 17, 14, 11,
                                                          9,      8,  7,  6,  5,  5,  4,  4};

    // A guess at the time until its next use, in which a frame is kFrame; below 2^30. The larger, the sooner
    // it goes.
    uint32_t idleness(const Entry &entry) const {
        constexpr uint32_t kLongest = (1 << 22) - 1;
        const uint32_t age = std::min(frame - entry.last_use, kLongest / 2);
        if (loop_period == 0)
            return age * kAgeWeights[std::min<size_t>(entry.visits, kAgeWeights.size() - 1)];
        // What has missed its turn is no part of the loop.
        const uint32_t period = std::min(loop_period, kLongest);
        return kFrame * (age > period + period / 8 ? age : period - std::min(age, period));
    }

    // Its area over the square of its idleness.
    uint64_t loss(const Entry &entry) const {
        const auto time = float(int32_t(idleness(entry) + kFrame));
        return uint64_t(int64_t(float(area(entry.size())) * 0x1p36F / (time * time))) + 1;
    }
};

} // namespace snug::detail
