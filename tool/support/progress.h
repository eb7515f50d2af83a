#pragma once

#include <chrono>
#include <string_view>

namespace snug::tool {

// A bar on stderr. It appears only on a terminal, and only once the work has taken a moment.
class ProgressBar {
  public:
    ProgressBar();
    ProgressBar(const ProgressBar &) = delete;
    ProgressBar &operator=(const ProgressBar &) = delete;
    ~ProgressBar() { erase(); }

    void show(std::string_view label, double done, std::string_view detail = {});
    void erase();

  private:
    using Clock = std::chrono::steady_clock;

    bool on_terminal_;
    bool is_drawn_ = false;
    Clock::time_point next_draw_;
};

} // namespace snug::tool
