#pragma once

#include "support/files.h"

#include <functional>

namespace snug::tool {

struct Walk {
    std::vector<fs::path> folders;   // that were read
    std::vector<std::string> faults; // one for each that could not be
};

// `name` is the path below the folder, with /.
using FileVisitor = std::function<void(const fs::path &path, const std::string &name)>;

// Visits the files in `folder`, in no fixed order. Hidden files and folders, pipes and devices are passed
// over. Links are followed, unless they lead back to a folder that is being read.
Walk walk_folder(const fs::path &folder, bool recursive, const FileVisitor &visit);

} // namespace snug::tool
