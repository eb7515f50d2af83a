#include "builder/jobs/batch.h"

#include "pipelines/pages/packing.h"
#include "support/error.h"

namespace snug::tool {

using std::chrono::steady_clock;

Batch::Batch(const Jobs &jobs, bool force, BatchListener listener) : listener_(std::move(listener)) {
    const FileTime start = std::chrono::system_clock::now();
    for (const std::shared_ptr<Job> &job : jobs) entries_.push_back({Run(*job, force, start)});
}

void Batch::check() {
    build_all();
    for_each_built([&](const Entry &entry) {
        const Run &run = entry.run;
        const Changes stale = run.find_stale_files(inputs_);
        listener_.on_result({run.job(), run.outcome(), stale, {}, entry.time_to_build});
        if (!stale.is_empty()) throw Error("{} is out of date", run.job().output);
    });
    throw_faults();
}

void Batch::write() {
    for_each_built([](const Entry &entry) { entry.run.recover(); });
    build_all();
    if (entries_.size() > 1) refuse_before_any_write();
    for_each_built([&](Entry &entry) {
        const steady_clock::time_point start = steady_clock::now() - entry.time_to_build;
        Run &run = entry.run;
        const Changes changes = run.write(inputs_);
        listener_.on_result(
            {run.job(), run.outcome(), changes, run.summaries(), steady_clock::now() - start});
    });
    throw_faults();
}

// An atlas whose step fails is left out of the later ones.
void Batch::for_each_built(const std::function<void(Entry &)> &step) {
    for (Entry &entry : entries_)
        if (entry.fault.empty()) entry.fault = fault_of([&] { step(entry); });
}

// The longest time limit bounds them all, and each gets a share of what is left by its own.
void Batch::build_all() {
    double longest = 0, sum = 0;
    bool may_be_long = false;
    for (const Entry &entry : entries_) {
        const PackOptions &packing = entry.run.job().packing();
        longest = std::max(longest, packing.time_limit);
        sum += packing.time_limit;
        may_be_long |= may_search_long(packing);
    }
    const Deadline deadline(longest);
    const Interruption interruption(may_be_long ? Signals::kCtrlC : Signals::kNone);
    for_each_built([&](Entry &entry) {
        const PackOptions &packing = entry.run.job().packing();
        const double own = packing.time_limit;
        const double share = own > 0 ? own / std::max(std::exchange(sum, sum - own), own) : 0;
        const steady_clock::time_point start = steady_clock::now();
        entry.run.build({packing.threads, Deadline(std::min(own, share * deadline.time_limit())),
                         listener_.on_progress, [&] { return interruption.was_requested(); }});
        entry.time_to_build = steady_clock::now() - start;
    });
    was_interrupted_ = interruption.was_requested();
    refuse_omissions();
    if (std::ranges::any_of(entries_, [](const Entry &entry) { return entry.run.has_files(); }))
        for (const Entry &entry : entries_) entry.run.add_inputs_to(inputs_);
}

void Batch::refuse_omissions() {
    bool is_refused = false;
    for (Entry &entry : entries_) {
        if (!entry.run.job().strict) continue;
        for (const Notice &notice : entry.run.outcome().notices)
            if (notice.kind == NoticeKind::kOmission)
                entry.fault += "\n" + JobResult::label_of(entry.run.job()) + notice.message();
        if (entry.fault.starts_with('\n')) entry.fault.erase(0, 1);
        is_refused |= !entry.fault.empty();
    }
    if (is_refused) throw_faults("with --strict nothing may be left out, so nothing was written");
}

void Batch::refuse_before_any_write() {
    OutputPlaces outputs;
    std::string refusals;
    for_each_built([&](const Entry &entry) {
        for (const std::string &refusal : entry.run.find_refusals(inputs_, outputs))
            refusals += refusal + "\n";
    });
    if (!refusals.empty()) throw_faults(refusals + "no atlas was written");
}

void Batch::throw_faults(const std::string &last) const {
    std::vector<std::string> faults(entries_.size());
    std::ranges::transform(entries_, faults.begin(), &Entry::fault);
    faults.push_back(last);
    throw_if_any(faults);
}

std::string fault_of(const std::function<void()> &step) {
    try {
        step();
    } catch (const Error &error) {
        return error.what();
    }
    return {};
}

} // namespace snug::tool
