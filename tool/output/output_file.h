#pragma once

#include "support/files.h"

namespace snug::tool {

struct OutputFile {
    fs::path path;
    std::string bytes;
    std::optional<uint64_t> pixel_hash{}; // of a picture, which is the same in any encoding
    size_t seal_start = 0, seal_size = 0; // of a text: the part that is no content
};

} // namespace snug::tool
