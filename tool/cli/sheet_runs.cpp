#include "cli/sheet_runs.h"

#include "cli/console.h"
#include "sheet/sheet.h"
#include "support/error.h"

#include <CLI/CLI.hpp>

#include <map>
#include <thread>

namespace snug::tool {
namespace {

void run_job(const SheetJob &job, SheetMode mode) {
    const Stopwatch stopwatch;
    ProgressBar progress;
    const SheetResult result = build_sheet(job, mode, {job.packing.threads, progress});
    progress.erase();

    for (const fs::path &path : result.changed) fmt::print("{}\n", path.string());
    flush_results();
    const std::string name = job.output.string();
    const std::string label = job.project_file.empty() ? "" : name + ": ";
    for (const std::string &notice : result.notices) tell(label + notice);
    if (mode == SheetMode::kCheck && !result.changed.empty()) throw Error("{} is out of date", name);
    if (result.changed.empty()) return tell(name + " is up to date");
    for (const std::string &summary : result.summaries)
        tell(label + summary + (&summary == &result.summaries.back() ? ", " + stopwatch.elapsed() : ""));
}

// The error's message, or nothing.
std::string fault_of(const std::function<void()> &step) {
    try {
        step();
    } catch (const Error &error) {
        return error.what();
    } catch (const fs::filesystem_error &error) { // a file went away between two looks at it
        return error.what();
    }
    return {};
}

// Polls, which works alike on every system and on network drives.
[[noreturn]] void watch_jobs(const std::function<std::vector<SheetJob>()> &list_jobs) {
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
        const std::string fault = fault_of([&] {
            for (const SheetJob &job : list_jobs()) {
                const Clock::time_point start = Clock::now();
                const uint64_t hash = hash_of_inputs(job);
                looking += Clock::now() - start;
                Seen &own = seen[job.output];
                // An editor may still be saving, so a change must hold still for one pause.
                const bool is_still = std::exchange(own.last, hash).value_or(hash) == hash;
                if (is_still && std::exchange(own.built, hash) != hash)
                    tell(fault_of([&] { run_job(job, SheetMode::kWrite); }));
            }
        });
        if (std::exchange(last_fault, fault) != fault) tell(fault);
        std::this_thread::sleep_for(std::max<Clock::duration>(kShortestPause, kPauseOverLook * looking));
    }
}

} // namespace

void SheetRuns::add_to(CLI::App &command) {
    CLI::Option *check = command.add_flag(
        "--check", checks_, "Write nothing; list the files that are out of date, with status 1");
    command.add_flag("--watch", watches_, "Build again whenever an input changes")->excludes(check);
}

void SheetRuns::run(const std::function<std::vector<SheetJob>()> &list_jobs) const {
    const std::vector<SheetJob> jobs = list_jobs();
    if (watches_) watch_jobs(list_jobs);
    const SheetMode mode = checks_ ? SheetMode::kCheck : SheetMode::kWrite;
    if (jobs.size() == 1) return run_job(jobs[0], mode);
    std::vector<std::string> faults(jobs.size());
    std::ranges::transform(jobs, faults.begin(),
                           [&](const SheetJob &job) { return fault_of([&] { run_job(job, mode); }); });
    throw_if_any(faults);
}

} // namespace snug::tool
