#include "builder/disk/interruption.h"

#include "builder/disk/platform.h"

#include <algorithm>
#include <atomic>

namespace snug::tool {
namespace {

// `timeout`, npx and other wrappers send one request both to their child and to its process group.
constexpr int64_t kEchoMilliseconds = 200;
constexpr int64_t kNotInterrupted = -1;

std::atomic<Signals> noted = Signals::kNone;
std::atomic<int64_t> interrupted_at = kNotInterrupted;
static_assert(decltype(interrupted_at)::is_always_lock_free, "a signal handler uses it");
int living_interruptions = 0;

} // namespace

Interruption::Interruption(Signals signals) : outer_(noted) {
    if (living_interruptions++ == 0) interrupted_at = kNotInterrupted;
    noted = std::max(signals, outer_);
    listen_for(noted);
}

Interruption::~Interruption() {
    --living_interruptions;
    noted = outer_;
    listen_for(outer_);
}

bool Interruption::was_requested() const { return interrupted_at != kNotInterrupted; }

bool note_signal(bool is_ctrl_c) {
    using namespace std::chrono;
    if (noted < (is_ctrl_c ? Signals::kCtrlC : Signals::kAllRequestsToEnd)) return false;
    const int64_t now = floor<milliseconds>(steady_clock::now().time_since_epoch()).count();
    int64_t first = kNotInterrupted;
    return interrupted_at.compare_exchange_strong(first, now) || now - first < kEchoMilliseconds;
}

Signals noted_signals() { return noted; }

} // namespace snug::tool
