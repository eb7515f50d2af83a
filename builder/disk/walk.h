#pragma once

#include "builder/disk/files.h"

namespace snug::tool {

struct Walk {
    std::vector<Path> folders;       // that were read
    std::vector<std::string> faults; // one for each that could not be
};

struct WalkedFile {
    std::string path;
    std::string name; // its path below the folder given, with /
};

using FileVisitor = std::function<void(WalkedFile file)>;

// Visits the files in `folder`, in no fixed order. Hidden files and folders, pipes and devices are passed
// over. Links are followed, unless they lead back to a folder that is being read.
Walk walk_folder(const Path &folder, bool recursive, const FileVisitor &visit);

} // namespace snug::tool
