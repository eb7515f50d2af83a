// One atlas's way from the disk and back. The steps are apart, so that a project can build all its atlases,
// and have all their outputs judged, before it writes any.
#pragma once

#include "output/output_set.h"
#include "sheet/build_rule.h"
#include "sheet/sheet.h"
#include "sheet/stamp.h"

namespace snug::tool {

class SheetRun {
  public:
    // `start` is when the command began.
    SheetRun(const SheetJob &job, bool force, fs::file_time_type start);

    const SheetJob &job() const { return job_; }
    const Notices &notices() const { return notices_; }
    const std::vector<std::string> &summaries() const { return built_.summaries; }

    // Completes or undoes a run that was killed.
    void recover() const { Transaction::recover(atlas_.path()); }
    // In memory. It makes no files if the stamp shows that those on disk are current.
    void build(Deadline deadline, const Workers &workers);
    bool has_files() const { return !built_.files.empty(); }
    void add_inputs_to(Inputs &inputs) const;

    // These follow `build`. `others` are the outputs of the atlases before it, and gets its own.
    std::vector<std::string> find_refusals(Inputs &inputs, std::set<fs::path> &others) const;
    // What a write would change in a way that matters.
    std::vector<fs::path> find_stale_files(Inputs &inputs) const;
    // Returns the files that it wrote.
    std::vector<fs::path> write(Inputs &inputs);

  private:
    std::vector<fs::path> input_files() const;
    void add_depfile();
    EarlierRun survey() const;

    Notices notices_;
    SheetJob job_;
    AtlasName atlas_;
    bool force_;
    fs::file_time_type start_;
    Sources sources_;
    std::optional<Stamp> stamp_;
    BuiltSheet built_;
    std::optional<BuildRule> rule_;
};

// Changes whenever an image is added, changed or deleted.
uint64_t hash_of_inputs(const SheetJob &job);

} // namespace snug::tool
