// Building atlases once, checking them or watching them, for `sheet` and `build`.
#pragma once

#include "sheet/job.h"

#include <CLI/App.hpp>

namespace snug::tool {

class SheetRuns {
  public:
    // It must stay in place until parsing has ended.
    void add_to(CLI::App &command);

    // While watching, `list_jobs` is called again and again.
    void run(const std::function<std::vector<SheetJob>()> &list_jobs) const;

  private:
    bool checks_ = false;
    bool watches_ = false;
    bool force_ = false;
};

} // namespace snug::tool
