#pragma once

#include "sheet/job.h"
#include "support/file_status.h"

namespace snug::tool {

constexpr size_t kMostSprites = 1'000'000;

struct Source {
    std::string path;
    std::string name; // its path below the folder given, with / and with its extension
    SpriteSettings settings;
    FileStatus status; // from before it is read; only if it was asked for
};

struct Sources {
    std::vector<Source> files; // by name, so the order of the arguments does not matter
    std::vector<fs::path> folders;
    std::vector<std::string> faults;
    Notices notices;
};

// The files given, and the images below the folders given, less hidden ones and the atlas's own pages.
// Only a Stamp needs their statuses, which cost a system call each.
Sources find_sources(const SheetJob &job, const OutputNames &names, std::span<const EarlierPage> own_pages,
                     bool with_statuses);

} // namespace snug::tool
