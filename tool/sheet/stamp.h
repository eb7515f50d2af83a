// .NAME.snugstamp lets an incremental build find, without opening an image, that nothing has changed. It
// holds a hash of the settings and of each input's and output's size, times and inode, and the notices to
// give again. Losing it costs only time.
#pragma once

#include "sheet/find.h"

namespace snug::tool {

class Stamp {
  public:
    // It must be made before the inputs are read.
    Stamp(const SheetJob &job, AtlasName atlas, const Sources &sources);

    uint64_t inputs_hash() const { return inputs_hash_; }
    // Those of the last build, if nothing has changed since.
    std::optional<Notices> notices_if_current() const;
    void write(std::span<const fs::path> outputs, const Notices &notices) const;

  private:
    std::string header(std::span<const std::string> records) const;

    AtlasName atlas_;
    fs::path path_;
    uint64_t inputs_hash_ = 0;
    bool has_fresh_input_ = false;
};

} // namespace snug::tool
