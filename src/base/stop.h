#pragma once

#include <atomic>
#include <chrono>

namespace snug::detail {

// Tells a search's threads when the time limit has passed or the caller has cancelled.
class Stop {
  public:
    // 0: no limit, and the clock is never read.
    explicit Stop(double seconds)
        : seconds_(seconds), start_(seconds > 0 ? Clock::now() : Clock::time_point{}) {}

    void request() { stopped_ = true; }
    bool was_requested() const { return stopped_.load(std::memory_order_relaxed); }

    bool is_due() {
        if (!was_requested() && is_timed() && time_used() >= 1) request();
        return was_requested();
    }

    bool is_timed() const { return seconds_ > 0; }
    // The share of the time limit that has passed.
    double time_used() const {
        return is_timed() ? std::chrono::duration<double>(Clock::now() - start_).count() / seconds_ : 0;
    }

  private:
    using Clock = std::chrono::steady_clock;

    double seconds_;
    Clock::time_point start_;
    std::atomic<bool> stopped_ = false;
};

} // namespace snug::detail
