// What `sheet`, `font` and `build` print of their jobs.
#pragma once

#include "builder/jobs/batch.h"

namespace snug::tool {

class JobReport {
  public:
    JobReport(bool is_check, bool is_json) : is_check_(is_check), is_json_(is_json) {}

    void add(const JobResult &result);
    // `fault` is the error that ended the run, if any. Only JSON has it.
    void finish(std::string_view fault) const;

  private:
    void gather(const JobResult &result);

    bool is_check_, is_json_;
    Values files_, changed_, removed_, pages_, notices_; // as JSON
};

} // namespace snug::tool
