// The atlases of one command. All are built, and all their outputs judged, before any is written. An atlas
// whose inputs fail does not stop the others; a file that must not be replaced does.
#pragma once

#include "builder/jobs/run.h"

#include <deque>

namespace snug::tool {

struct JobResult {
    const Job &job;
    const Outcome &outcome;
    const Changes &changes; // that were made; or, in a check, that are due
    std::span<const std::string> summaries;
    std::chrono::steady_clock::duration time;

    // What goes before its messages, since a project has several jobs.
    static std::string label_of(const Job &job) { return job.project_file.empty() ? "" : job.output + ": "; }
};

struct BatchListener {
    std::function<void(const Step &)> on_progress;
    std::function<void(const JobResult &)> on_result;
};

class Batch {
  public:
    // The jobs must outlive it.
    Batch(const Jobs &jobs, bool force, BatchListener listener);

    // Call one of these, once. The first throws if any atlas is out of date.
    void check();
    void write();

    // Whether Ctrl-C has cut the searches short.
    bool was_interrupted() const { return was_interrupted_; }

  private:
    struct Entry {
        Run run;
        std::string fault{};
        std::chrono::steady_clock::duration time_to_build{};
    };

    void for_each_built(const std::function<void(Entry &)> &step);
    void build_all();
    void refuse_omissions();
    void refuse_before_any_write();
    void throw_faults(const std::string &last = {}) const;

    BatchListener listener_;
    std::deque<Entry> entries_;
    Inputs inputs_;
    bool was_interrupted_ = false;
};

// The message of the Error that the step throws, or nothing.
std::string fault_of(const std::function<void()> &step);

} // namespace snug::tool
