#include "builder/jobs/watch.h"

#include "builder/jobs/batch.h"

#include <thread>

namespace snug::tool {

// Polls, which works alike on every system and on network drives.
void watch_jobs(const std::function<Jobs()> &list_jobs, const std::function<void(const Jobs &)> &build,
                const std::function<void(const std::string &)> &on_fault) {
    using Clock = std::chrono::steady_clock;
    constexpr auto kMinPause = std::chrono::milliseconds(200);
    constexpr int kPauseOverLook = 9; // so that looking takes at most a tenth of a core
    struct Seen {
        std::optional<uint64_t> built, last;
    };
    std::map<std::string, Seen> seen;
    std::string last_fault;
    for (;;) {
        Clock::duration looking{};
        Jobs changed;
        const std::string fault = fault_of([&] {
            for (const std::shared_ptr<Job> &job : list_jobs()) {
                const Clock::time_point start = Clock::now();
                const uint64_t hash = job->find_inputs(true).hash;
                looking += Clock::now() - start;
                Seen &own = seen[job->output];
                // An editor may still be saving, so a change must hold still for one pause.
                const bool is_still = std::exchange(own.last, hash).value_or(hash) == hash;
                if (is_still && std::exchange(own.built, hash) != hash) changed.push_back(job);
            }
        });
        if (std::exchange(last_fault, fault) != fault && !fault.empty()) on_fault(fault);
        if (!changed.empty()) build(changed);
        std::this_thread::sleep_for(std::max<Clock::duration>(kMinPause, kPauseOverLook * looking));
    }
}

} // namespace snug::tool
