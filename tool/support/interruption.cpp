#include "support/interruption.h"

#include <atomic>
#include <cstdint>
#include <ctime>

namespace snug::tool {
namespace {

// `timeout` and other wrappers send one request both to their child and to its process group.
constexpr int64_t kEchoMilliseconds = 200;
constexpr int64_t kNotInterrupted = -1;

std::atomic<int64_t> interrupted_at = kNotInterrupted;
int living = 0;
static_assert(decltype(interrupted_at)::is_always_lock_free, "a signal handler uses it");

void on_interrupt(int signal) {
    timespec clock{};
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const int64_t now = int64_t{clock.tv_sec} * 1000 + clock.tv_nsec / 1'000'000;
    int64_t first = kNotInterrupted;
    if (interrupted_at.compare_exchange_strong(first, now) || now - first < kEchoMilliseconds) return;
    (void)std::signal(signal, SIG_DFL);
    (void)std::raise(signal);
}

} // namespace

Interruption::Interruption(const std::vector<int> &signals) {
    if (living++ == 0) interrupted_at = kNotInterrupted;
    struct sigaction action {};
    action.sa_handler = on_interrupt;
    action.sa_flags = SA_RESTART;
    sigemptyset(&action.sa_mask);
    for (const int signal : signals) {
        struct sigaction before {};
        sigaction(signal, nullptr, &before);
        // A shell starts background jobs deaf to Ctrl-C, and they should stay so.
        if (before.sa_handler == SIG_IGN) continue;
        previous_.emplace_back(signal, before);
        sigaction(signal, &action, nullptr);
    }
}

Interruption::~Interruption() {
    --living;
    for (const auto &[signal, before] : previous_) sigaction(signal, &before, nullptr);
}

bool Interruption::was_requested() const { return interrupted_at != kNotInterrupted; }

} // namespace snug::tool
