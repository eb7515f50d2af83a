#pragma once

#include "support/context.h"

namespace snug::tool {

// A bar on stderr. It appears only on a terminal, and only once the work has taken a moment.
class ProgressBar {
  public:
    ProgressBar();
    ProgressBar(const ProgressBar &) = delete;
    ProgressBar &operator=(const ProgressBar &) = delete;
    ~ProgressBar() { erase(); }

    void operator()(const Step &step);
    void erase();

    // One that draws this bar.
    Context context(int32_t threads) { return {threads, {}, std::ref(*this)}; }

  private:
    using Clock = std::chrono::steady_clock;

    bool on_terminal_;
    size_t drawn_length_ = 0;
    Clock::time_point next_draw_;
};

} // namespace snug::tool
