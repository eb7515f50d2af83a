#pragma once

#include "pipelines/unpack/unpack.h"

namespace snug::tool {

struct UnpackJob {
    unpack::UnpackSettings settings;
    std::string folder;
    bool force = false;
};

// Bad input writes nothing.
unpack::Unpacked write_unpacked(const UnpackJob &job, Notices &notices, const Context &context);

} // namespace snug::tool
