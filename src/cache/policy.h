// How much the cache would lose with each item.
#pragma once

#include "atlas/space.h"
#include "cache/entries.h"

namespace snug::detail {

struct Policy {
    const Space &space;
    const Entries &entries;
    uint32_t frame;
    uint32_t frames_in_flight;
    uint32_t loop_period; // see History

    // A reserved item has no pixels that a frame could be drawing.
    bool is_in_use(const Entry &entry) const {
        return frame - entry.last_use <= (entry.state == Entry::State::kReserved ? 0 : frames_in_flight);
    }
    bool is_evictable(const Entry &entry) const { return !entry.pinned && !is_in_use(entry); }

    // A key that keeps coming back counts as younger.
    static constexpr std::array<uint32_t, kMostReturns + 1> kSixteenths{16, 11, 8, 7, 6, 5};

    // A guess at the frames until its next use, in 16ths and below 2^28. The larger, the sooner it goes.
    uint32_t idleness(const Entry &entry) const {
        constexpr uint32_t kLongest = (1 << 24) - 1;
        const uint32_t age = std::min(frame - entry.last_use, kLongest / 2);
        if (entry.state != Entry::State::kHeld) return 16 * kLongest;
        if (loop_period == 0) return age * kSixteenths[entry.returns];
        // What has missed its turn is no part of the loop.
        return 16 * (age > loop_period + loop_period / 8
                         ? age
                         : std::min(loop_period, kLongest) - std::min(age, loop_period));
    }
};

} // namespace snug::detail
