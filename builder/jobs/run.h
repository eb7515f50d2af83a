// One atlas's way from the disk and back. The steps are apart, so that a project can build all its atlases,
// and have all their outputs judged, before it writes any.
#pragma once

#include "builder/jobs/build_rule.h"
#include "builder/jobs/stamp.h"
#include "builder/output/output_set.h"

namespace snug::tool {

class Run {
  public:
    // `start` is when the command began.
    Run(Job &job, bool force, FileTime start)
        : job_(job), atlas_(job.atlas()), force_(force), start_(start) {}

    Job &job() const { return job_; }
    const Outcome &outcome() const { return outcome_; }
    const std::vector<std::string> &summaries() const { return built_.summaries; }

    // Completes or undoes a run that was killed.
    void recover() const { Transaction::recover(atlas_.path()); }
    // In memory. It makes no files if the stamp shows that those on disk are current.
    void build(const Context &context);
    bool has_files() const { return !built_.files.empty(); }
    void add_inputs_to(Inputs &inputs) const;

    // These follow `build`. `others` are the outputs of the atlases before it, and gets its own.
    std::vector<std::string> find_refusals(Inputs &inputs, OutputPlaces &others) const;
    // What a write would change in a way that matters.
    Changes find_stale_files(Inputs &inputs) const;
    Changes write(Inputs &inputs);

  private:
    std::vector<Path> input_files() const;
    void add_depfile();
    EarlierRun survey() const;

    Job &job_;
    AtlasName atlas_;
    bool force_;
    FileTime start_;
    std::optional<Stamp> stamp_;
    BuiltAtlas built_;
    Outcome outcome_;
    std::optional<BuildRule> rule_;
};

} // namespace snug::tool
