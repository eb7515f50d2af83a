// An atlas in, its sprites out: gather, name, check, restore. Bad input writes nothing.
#pragma once

#include "support/files.h"
#include "support/notice.h"
#include "support/workers.h"

namespace snug::tool::unpack {

struct UnpackJob {
    std::vector<fs::path> data_files;
    fs::path folder;
    fs::path image;             // the only page; empty: those that the data files name
    bool premultiplied = false; // even if the data files do not say so
    bool force = false;
};

struct UnpackResult {
    std::vector<fs::path> files; // that now hold the sprites, and then any project file
    size_t sprite_count = 0, page_count = 0;
    Notices notices;
};

UnpackResult unpack_atlas(const UnpackJob &job, const Workers &workers);

} // namespace snug::tool::unpack
