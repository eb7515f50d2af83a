// An atlas in, its sprites out: gather, name, check, restore. Bad input writes nothing.
#pragma once

#include "support/files.h"
#include "support/workers.h"

namespace snug::tool::unpack {

struct UnpackJob {
    std::vector<fs::path> data_files;
    fs::path folder;
    fs::path image;             // the only page; empty: those that the data files name
    bool premultiplied = false; // even if the data files do not say so
};

struct UnpackResult {
    std::vector<fs::path> written;
    size_t page_count = 0;
    std::vector<std::string> notices;
};

UnpackResult unpack_atlas(const UnpackJob &job, const Workers &workers);

} // namespace snug::tool::unpack
