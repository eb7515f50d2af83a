#pragma once

#include "support/files.h"

namespace snug::tool {

struct Source {
    fs::path path;
    std::string name; // its path below the folder given, with / and with its extension
};

struct Sources {
    std::vector<Source> files; // by name, so the order of the arguments does not matter
    size_t passed_over = 0;    // images of other types
};

// The files given, and the PNG files below the folders given, less hidden ones and `own_pages`.
Sources find_sources(const std::vector<fs::path> &inputs, const std::vector<fs::path> &own_pages);

} // namespace snug::tool
