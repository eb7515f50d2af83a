#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

namespace snug::detail {

// Hears of the work done, on the calling thread.
class Observer {
  public:
    // A search that holds all items on a smaller page than before also gives its area.
    virtual void on_work(int64_t work, int64_t page_area) = 0;

  protected:
    ~Observer() = default;
};

// Tells a search's threads when the time limit has passed or the caller has cancelled.
class Stop {
  public:
    // 0: no limit, and the clock is never read.
    explicit Stop(double seconds)
        : seconds_(seconds), start_(seconds > 0 ? Clock::now() : Clock::time_point{}) {}

    void request() { stopped_ = true; }
    bool was_requested() const { return stopped_.load(std::memory_order_relaxed); }

    bool is_due() {
        if (!was_requested() && is_timed()) read_clock();
        return was_requested();
    }

    // Under a time limit, is_due on this thread then also calls the observer many times a second, with no
    // work. So it can cancel a long round. Null ends that.
    void keep_in_touch(Observer *observer) {
        if (!is_timed()) return;
        observer_ = observer;
        observer_thread_ = std::this_thread::get_id();
    }

    bool is_timed() const { return seconds_ > 0; }
    // The share of the time limit that has passed.
    double time_used() const {
        return is_timed() ? std::chrono::duration<double>(Clock::now() - start_).count() / seconds_ : 0;
    }

  private:
    using Clock = std::chrono::steady_clock;

    static constexpr double kSecondsBetweenCalls = 0.05;

    void read_clock() {
        const double used = time_used();
        if (used >= 1) return request();
        if (!observer_ || std::this_thread::get_id() != observer_thread_ || used < next_call_) return;
        next_call_ = used + kSecondsBetweenCalls / seconds_;
        observer_->on_work(0, INT64_MAX);
    }

    double seconds_;
    Clock::time_point start_;
    std::atomic<bool> stopped_ = false;
    Observer *observer_ = nullptr;
    std::thread::id observer_thread_;
    double next_call_ = 0; // as a share of the time limit
};

} // namespace snug::detail
