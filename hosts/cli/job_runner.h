// Builds jobs once, checks them or watches them, for `sheet`, `font` and `build`.
#pragma once

#include "builder/jobs/job.h"

namespace snug::tool {

class JobRunner {
  public:
    void add_to(SettingTable &table);

    // While watching, `list_jobs` is called again and again.
    void run(const std::function<Jobs()> &list_jobs) const;

  private:
    struct Ending {
        std::string fault;
        bool was_interrupted;
    };
    Ending run_once(const Jobs &jobs) const;
    void report_fault(const std::string &fault) const;

    bool checks_ = false;
    bool watches_ = false;
    bool prints_json_ = false;
    bool force_ = false;
};

} // namespace snug::tool
