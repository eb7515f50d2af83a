#include "cli/sheet_runs.h"

#include "cli/console.h"
#include "cli/flags.h"
#include "cli/sheet_batch.h"
#include "sheet/sheet_run.h"

#include <map>
#include <thread>

namespace snug::tool {
namespace {

// Polls, which works alike on every system and on network drives.
[[noreturn]] void watch_jobs(const std::function<std::vector<SheetJob>()> &list_jobs, bool force) {
    using Clock = std::chrono::steady_clock;
    constexpr auto kShortestPause = std::chrono::milliseconds(200);
    constexpr int kPauseOverLook = 9; // so that looking takes at most a tenth of a core
    struct Seen {
        std::optional<uint64_t> built, last;
    };
    std::map<fs::path, Seen> seen;
    std::string last_fault;
    tell("watching; Ctrl-C ends it");
    for (;;) {
        Clock::duration looking{};
        std::vector<SheetJob> changed;
        const std::string fault = fault_of([&] {
            for (const SheetJob &job : list_jobs()) {
                const Clock::time_point start = Clock::now();
                const uint64_t hash = hash_of_inputs(job);
                looking += Clock::now() - start;
                Seen &own = seen[job.output];
                // An editor may still be saving, so a change must hold still for one pause.
                const bool is_still = std::exchange(own.last, hash).value_or(hash) == hash;
                if (is_still && std::exchange(own.built, hash) != hash) changed.push_back(job);
            }
        });
        if (std::exchange(last_fault, fault) != fault) tell(fault);
        bool was_interrupted = false;
        tell(fault_of([&] { write_sheets(changed, force, was_interrupted); }));
        if (was_interrupted) throw Interrupted("interrupted");
        std::this_thread::sleep_for(std::max<Clock::duration>(kShortestPause, kPauseOverLook * looking));
    }
}

} // namespace

void SheetRuns::add_to(CLI::App &command) {
    CLI::Option *check = command.add_flag(
        "--check", checks_, "Write nothing; list the files that are out of date, with status 1");
    command.add_flag("--watch", watches_, "Build again whenever an input changes")->excludes(check);
    add_force(command, force_);
}

void SheetRuns::run(const std::function<std::vector<SheetJob>()> &list_jobs) const {
    const std::vector<SheetJob> jobs = list_jobs();
    if (watches_) watch_jobs(list_jobs, force_);
    bool was_interrupted = false;
    checks_ ? check_sheets(jobs) : write_sheets(jobs, force_, was_interrupted);
}

} // namespace snug::tool
