// The rule that a depfile gives Make or Ninja, and the files' times that make one run enough for it.
#pragma once

#include "builder/disk/files.h"

namespace snug::tool {

class BuildRule {
  public:
    // `outputs` begin with the first page, which stands in for an empty `target`.
    BuildRule(const fs::path &depfile, const fs::path &target, std::vector<fs::path> inputs,
              std::vector<fs::path> folders, std::vector<fs::path> outputs);

    const fs::path &target() const { return target_; }
    bool targets_an_output() const { return outputs_.empty(); }
    std::vector<fs::path> prerequisites() const;

    // Since 1.12, Ninja runs a rule again if a prerequisite is newer than the start of its last run. So
    // outputs that are prerequisites are dated just before `start`, but never before an input.
    std::optional<fs::file_time_type> date_for_outputs(fs::file_time_type start) const;
    // Runs `write`, and leaves the rule with nothing to do.
    void satisfy(const std::function<void()> &write) const;

  private:
    fs::path target_;
    std::vector<fs::path> inputs_, folders_;
    // A build tool with a target of its own cannot know the outputs, so a deleted one must trigger it too.
    std::vector<fs::path> outputs_;
};

} // namespace snug::tool
