#pragma once

#include "pipelines/collage/photos.h"
#include "pipelines/settings/table.h"

#include <map>

namespace snug::tool {

struct PhotoSearch {
    Values paths;
    bool recursive = true;
    bool takes_only_built_in = false; // and not the types that need a library
};

// Returns the row of the paths.
Setting &add_photo_search(SettingTable &table, PhotoSearch &search);

struct FoundPhotos {
    std::vector<std::string> files;
    std::vector<SkippedFile> skipped; // also folders that cannot be read, and images of other types
    // By a file that a search found, such as a.heic: the file of its stem that is preferred, such as a.jpg.
    std::map<std::string, std::string> first_forms;
};

// Files are taken whatever their extension, and folders give their images, by name. A file that is reached
// twice counts once. Throws for a path that does not exist.
FoundPhotos find_photos(const PhotoSearch &search);

// For a job that is left with no image.
[[noreturn]] void throw_no_photos(const PhotoSearch &search, std::span<const SkippedFile> skipped);

} // namespace snug::tool
