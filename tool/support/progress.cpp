#include "support/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include <unistd.h>

namespace snug::tool {
namespace {

using namespace std::chrono_literals;

constexpr size_t kBarLength = 30;
constexpr const char *kEraseLine = "\r\033[K";

} // namespace

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) != 0), next_draw_(Clock::now() + 250ms) {}

void ProgressBar::show(std::string_view label, double done, std::string_view detail) {
    if (!on_terminal_ || Clock::now() < next_draw_) return;
    next_draw_ = Clock::now() + 80ms;
    done = std::clamp(done, 0.0, 1.0);
    const std::string bar(size_t(done * kBarLength), '#');
    fmt::print(stderr, "{}{:8} [{:.<{}}] {:3.0f}% {}", kEraseLine, label, bar, kBarLength, 100 * done,
               detail);
    is_drawn_ = true;
}

void ProgressBar::erase() {
    if (std::exchange(is_drawn_, false)) (void)std::fputs(kEraseLine, stderr);
}

} // namespace snug::tool
