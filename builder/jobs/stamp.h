// .NAME.snugstamp lets an incremental build find, without opening an input, that nothing has changed. It
// holds a hash of the settings and of each input's and output's status, what to report again, and the
// pipeline's cache. Losing it costs only time.
#pragma once

#include "builder/jobs/job.h"

namespace snug::tool {

// What is reported of an atlas, whether or not it had to be built.
struct Outcome {
    std::vector<std::string> files;
    std::vector<PageSummary> pages;
    Notices notices;
};

class Stamp {
  public:
    // `inputs` must be from before they are read.
    Stamp(AtlasName atlas, InputState inputs);

    // That of the last build, if nothing has changed since.
    std::optional<Outcome> outcome_if_current() const;
    std::string_view cache() const { return std::string_view(stored_).substr(stored_.rfind('\0') + 1); }
    // Unless `may_skip_next`, it is good only for its cache.
    void write(const Outcome &outcome, std::string_view cache, bool may_skip_next) const;

  private:
    std::string header(std::span<const std::string_view> records) const;

    AtlasName atlas_;
    Path path_;
    InputState inputs_;
    std::string stored_;
};

} // namespace snug::tool
