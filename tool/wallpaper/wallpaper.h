#pragma once

#include "image/list.h"
#include "support/workers.h"

namespace snug::tool {

struct WallpaperJob {
    std::vector<std::string> inputs;
    bool recursive = true;
    fs::path output;
    double duration = 300; // seconds
    double fade = 15;
    uint64_t seed = 0;
    bool force = false;
};

struct Slideshow {
    fs::path file; // absolute
    size_t picture_count;
    std::vector<SkippedFile> skipped;
};

// Writes GNOME's slideshow XML, starting now.
Slideshow write_slideshow(const WallpaperJob &job, const Workers &workers);

// GNOME reads paths from XML as they stand, so they must be UTF-8 without control characters.
bool can_stand_in_xml(const std::string &path);

} // namespace snug::tool
