#include "builder/jobs/watch.h"

#include "builder/jobs/batch.h"

#include <map>
#include <thread>

namespace snug::tool {
namespace {

class Watched {
  public:
    // Those that have changed, and with them those that failed last time.
    Jobs to_build(const Jobs &jobs) {
        Jobs due;
        bool has_news = false;
        for (const std::shared_ptr<Job> &job : jobs) {
            const uint64_t hash = job->find_inputs(true).hash.value();
            Seen &own = seen_[job->output];
            // An editor may still be saving, so a change must hold still for one pause.
            if (std::exchange(own.last, hash).value_or(hash) != hash) continue;
            const bool has_changed = std::exchange(own.built, hash) != hash;
            if (has_changed || own.has_failed) due.push_back(job);
            has_news |= has_changed;
        }
        return has_news ? due : Jobs();
    }

    void note_ending(const Jobs &built, bool has_succeeded) {
        for (const std::shared_ptr<Job> &job : built) seen_[job->output].has_failed = !has_succeeded;
    }

  private:
    struct Seen {
        std::optional<uint64_t> built, last;
        bool has_failed = false;
    };
    std::map<std::string, Seen> seen_;
};

} // namespace

// Polls, which works alike on every system and on network drives.
void watch_jobs(const std::function<Jobs()> &list_jobs, const std::function<bool(const Jobs &)> &build,
                const std::function<void(const std::string &)> &on_fault) {
    using Clock = std::chrono::steady_clock;
    constexpr auto kMinPause = std::chrono::milliseconds(200);
    constexpr int kPauseOverLook = 9; // so that looking takes at most a tenth of a core
    Watched watched;
    std::string last_fault;
    for (;;) {
        const Clock::time_point start = Clock::now();
        Jobs due;
        const std::string fault = fault_of([&] { due = watched.to_build(list_jobs()); });
        const Clock::duration looking = Clock::now() - start;
        if (!fault.empty()) watched = {}; // so that a report says when it is mended
        if (std::exchange(last_fault, fault) != fault && !fault.empty()) on_fault(fault);
        if (!due.empty()) watched.note_ending(due, build(due));
        std::this_thread::sleep_for(std::max<Clock::duration>(kMinPause, kPauseOverLook * looking));
    }
}

} // namespace snug::tool
