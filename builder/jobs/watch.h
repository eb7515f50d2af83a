#pragma once

#include "builder/jobs/job.h"

namespace snug::tool {

// Calls `list_jobs` again and again, and `build` with those whose inputs or settings have changed, until that
// throws. If it returns false, those jobs also join the next build, so that the last report names every
// fault. `on_fault` gets the error of `list_jobs`, whenever it is a new one.
[[noreturn]] void watch_jobs(const std::function<Jobs()> &list_jobs,
                             const std::function<bool(const Jobs &)> &build,
                             const std::function<void(const std::string &)> &on_fault);

} // namespace snug::tool
