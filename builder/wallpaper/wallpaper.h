#pragma once

#include "builder/disk/files.h"
#include "builder/jobs/find_photos.h"

namespace snug::tool {

struct WallpaperJob {
    // Few desktops can show a HEIC, and nothing tells us which.
    PhotoSearch photos{.paths = {}, .takes_only_built_in = true};
    std::string output;
    double duration = 300; // seconds
    double fade = 15;
    uint64_t seed = 0;
    bool force = false;
};

struct Slideshow {
    Path file;                         // absolute
    std::vector<std::string> pictures; // likewise
    size_t spanned_count;              // of those, the collage pages for several monitors
    double duration;
    std::vector<SkippedFile> skipped;
};

// Writes GNOME's slideshow XML, starting now.
Slideshow write_slideshow(const WallpaperJob &job, const Context &context);

// GNOME reads paths from XML as they stand, so they must be UTF-8 without control characters.
bool can_stand_in_xml(const std::string &path);

} // namespace snug::tool
