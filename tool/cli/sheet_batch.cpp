#include "cli/sheet_batch.h"

#include "cli/console.h"
#include "sheet/sheet_run.h"
#include "support/error.h"
#include "support/packing.h"

#include <deque>

namespace snug::tool {
namespace {

class Batch {
  public:
    Batch(const std::vector<SheetJob> &jobs, bool force, bool &was_interrupted)
        : was_interrupted_(was_interrupted) {
        const fs::file_time_type start = fs::file_time_type::clock::now();
        for (const SheetJob &job : jobs) entries_.push_back({SheetRun(job, force, start)});
    }

    void check() {
        build_all();
        for_each_built([&](SheetRun &run, const Entry & /*entry*/) {
            const std::vector<fs::path> stale = run.find_stale_files(inputs_);
            report(run, stale);
            if (!stale.empty()) throw Error("{} is out of date", run.job().output.string());
        });
        throw_faults();
    }

    void write() {
        for_each_built([](const SheetRun &run, const Entry & /*entry*/) { run.recover(); });
        build_all();
        if (entries_.size() > 1) refuse_before_any_write();
        for_each_built([&](SheetRun &run, const Entry &entry) {
            const Stopwatch stopwatch(entry.time_to_build);
            const std::vector<fs::path> written = run.write(inputs_);
            report(run, written);
            for (const std::string &summary : written.empty() ? std::vector<std::string>() : run.summaries())
                tell(label_of(run) + summary +
                     (summary == run.summaries().back() ? ", " + stopwatch.elapsed() : ""));
        });
        throw_faults();
    }

  private:
    struct Entry {
        SheetRun run;
        std::string fault{};
        Stopwatch::Duration time_to_build{};
    };

    static std::string label_of(const SheetRun &run) {
        return run.job().project_file.empty() ? "" : run.job().output.string() + ": ";
    }

    static void report(const SheetRun &run, const std::vector<fs::path> &files) {
        for (const fs::path &path : files) fmt::print("{}\n", path.string());
        flush_results();
        tell(run.notices(), label_of(run));
        if (files.empty()) tell(run.job().output.string() + " is up to date");
    }

    // An atlas whose step fails is left out of the later ones.
    template <class Step> void for_each_built(Step step) {
        for (Entry &entry : entries_)
            if (entry.fault.empty()) entry.fault = fault_of([&] { step(entry.run, entry); });
    }

    // The longest time limit bounds them all, and each gets a share of what is left by its own.
    void build_all() {
        double longest = 0, sum = 0;
        std::vector<int> signals;
        for (const Entry &entry : entries_) {
            const PackOptions &packing = entry.run.job().packing;
            longest = std::max(longest, packing.time_limit);
            sum += packing.time_limit;
            if (signals.empty()) signals = signals_that_end_search(packing);
        }
        const Deadline deadline(longest);
        const Interruption interruption(signals);
        for_each_built([&](SheetRun &run, Entry &entry) {
            const PackOptions &packing = run.job().packing;
            const double own = packing.time_limit;
            const double share = own > 0 ? own / std::max(std::exchange(sum, sum - own), own) : 0;
            const Stopwatch stopwatch;
            ProgressBar progress;
            run.build(Deadline(std::min(own, share * deadline.time_limit())), {packing.threads, progress});
            entry.time_to_build = stopwatch.duration();
        });
        was_interrupted_ = interruption.was_requested();
        refuse_omissions();
        if (std::ranges::any_of(entries_, [](const Entry &entry) { return entry.run.has_files(); }))
            for (const Entry &entry : entries_) entry.run.add_inputs_to(inputs_);
    }

    void refuse_omissions() {
        bool is_refused = false;
        for (Entry &entry : entries_) {
            if (!entry.run.job().strict) continue;
            for (const Notice &notice : entry.run.notices())
                if (notice.kind == NoticeKind::kOmission)
                    entry.fault += "\n" + label_of(entry.run) + notice.text;
            if (entry.fault.starts_with('\n')) entry.fault.erase(0, 1);
            is_refused |= !entry.fault.empty();
        }
        if (is_refused) throw_faults("with --strict nothing may be left out, so nothing was written");
    }

    void refuse_before_any_write() {
        std::set<fs::path> outputs;
        std::string refusals;
        for_each_built([&](const SheetRun &run, const Entry & /*entry*/) {
            for (const std::string &refusal : run.find_refusals(inputs_, outputs)) refusals += refusal + "\n";
        });
        if (!refusals.empty()) throw_faults(refusals + "no atlas was written");
    }

    void throw_faults(const std::string &last = {}) const {
        std::vector<std::string> faults(entries_.size());
        std::ranges::transform(entries_, faults.begin(), &Entry::fault);
        faults.push_back(last);
        throw_if_any(faults);
    }

    std::deque<Entry> entries_;
    Inputs inputs_;
    bool &was_interrupted_;
};

} // namespace

void check_sheets(const std::vector<SheetJob> &jobs) {
    bool was_interrupted = false;
    Batch(jobs, false, was_interrupted).check();
}

void write_sheets(const std::vector<SheetJob> &jobs, bool force, bool &was_interrupted) {
    Batch(jobs, force, was_interrupted).write();
}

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

} // namespace snug::tool
