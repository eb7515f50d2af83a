// The rule that a depfile gives Make or Ninja, and the files' times that make one run enough for it.
#pragma once

#include "builder/disk/files.h"

namespace snug::tool {

class BuildRule {
  public:
    // `outputs` begin with the first page, which stands in for an empty `target`.
    BuildRule(const Path &depfile, const Path &target, std::vector<Path> inputs, std::vector<Path> folders,
              std::vector<Path> outputs);

    const Path &target() const { return target_; }
    bool targets_an_output() const { return outputs_.empty(); }
    std::vector<Path> prerequisites() const;

    // Since 1.12, Ninja runs a rule again if a prerequisite is newer than the start of its last run. So
    // outputs that are prerequisites are dated just before `start`, but never before an input.
    std::optional<FileTime> date_for_outputs(FileTime start) const;
    // Runs `write`, and leaves the rule with nothing to do.
    void satisfy(const std::function<void()> &write) const;

  private:
    Path target_;
    std::vector<Path> inputs_, folders_;
    // A build tool with a target of its own cannot know the outputs, so a deleted one must trigger it too.
    std::vector<Path> outputs_;
};

} // namespace snug::tool
