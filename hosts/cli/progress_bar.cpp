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
constexpr const char *kEraseLine = "\r\033[K";

} // namespace

ProgressBar::ProgressBar() : on_terminal_(is_stderr_a_terminal()), next_draw_(Clock::now() + 250ms) {}

void ProgressBar::operator()(const Step &step) {
    if (!on_terminal_ || Clock::now() < next_draw_) return;
    next_draw_ = Clock::now() + 80ms;
    const double done = std::clamp(step.done, 0.0, 1.0);
    const std::string bar(size_t(done * kBarLength), '#');
    fmt::print(stderr, "{}{:8} [{:.<{}}] {:3.0f}% {}", kEraseLine, step.stage, bar, kBarLength, 100 * done,
               step.detail);
    is_drawn_ = true;
}

void ProgressBar::erase() {
    if (std::exchange(is_drawn_, false)) (void)std::fputs(kEraseLine, stderr);
}

} // namespace snug::tool
