#pragma once

#include <algorithm>
#include <chrono>

namespace snug::bench {

// The least time of a call that is repeated for about a fifth of a second. The least is the one that other
// work on the machine disturbed least.
template <class Call> double least_seconds(Call call) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point end = Clock::now() + std::chrono::milliseconds(200);
    Clock::duration least = Clock::duration::max();
    for (Clock::time_point start = Clock::now(); start < end;) {
        call();
        const Clock::time_point now = Clock::now();
        least = std::min(least, now - start);
        start = now;
    }
    return std::chrono::duration<double>(least).count();
}

} // namespace snug::bench
