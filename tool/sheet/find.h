#pragma once

#include "sheet/job.h"
#include "support/file_status.h"

namespace snug::tool {

constexpr size_t kMaxSprites = 1'000'000;

struct Source {
    std::string path;
    std::string name; // its path below the folder given, with / and with its extension
    bool was_found_in_folder;
    SpriteSettings settings;
    FileStatus status; // from before it is read; only if it was asked for
};

struct Sources {
    std::vector<Source> files; // by name, so the order of the arguments does not matter
    std::vector<fs::path> folders;
    std::vector<std::string> unread; // images of types that cannot be read
    std::vector<std::string> faults;
    Notices notices;

    // Whether a file gives a frame of this name, with or without its number and extension.
    bool has_sprite(std::string_view name) const;
};

// The files given, and the images below the folders given, less hidden ones and atlases' pages. A page that
// only its mark gives away is left for the loader, which opens each file anyway. Only a Stamp needs the
// statuses, which cost a system call each.
Sources find_sources(const SheetJob &job, const AtlasName &atlas, bool with_statuses);

std::string passed_over_page(const std::string &path);

} // namespace snug::tool
