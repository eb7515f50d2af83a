#include "hosts/cli/progress_bar.h"

#include "builder/disk/platform.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace snug::tool {
namespace {

using namespace std::chrono_literals;

constexpr size_t kBarLength = 30;

} // namespace

ProgressBar::ProgressBar() : on_terminal_(is_stderr_a_terminal()), next_draw_(Clock::now() + 250ms) {}

void ProgressBar::operator()(const Step &step) {
    if (!on_terminal_ || Clock::now() < next_draw_) return;
    next_draw_ = Clock::now() + 80ms;
    const double done = std::clamp(step.done, 0.0, 1.0);
    const std::string bar(size_t(done * kBarLength), '#');
    const std::string line =
        fmt::format("{:8} [{:.<{}}] {:3.0f}% {}", step.stage, bar, kBarLength, 100 * done, step.detail);
    write_to_stderr(fmt::format("\r{:{}}", line, std::max(drawn_length_, line.size())));
    drawn_length_ = line.size();
}

// With spaces, since Windows' console shows escape sequences as they stand unless its mode is changed.
void ProgressBar::erase() {
    if (drawn_length_ > 0) write_to_stderr(fmt::format("\r{:{}}\r", "", std::exchange(drawn_length_, 0)));
}

} // namespace snug::tool
