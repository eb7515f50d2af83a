#pragma once

#include "builder/jobs/find_photos.h"
#include "builder/output/output_set.h"
#include "pipelines/collage/collage.h"

namespace snug::tool {

struct CollageJob {
    PhotoSearch photos;
    std::string folder;
    CollageSettings settings;
    bool force = false;
};

struct WrittenCollage {
    Collage collage;
    Leftovers leftovers; // pages of an earlier run
};

// The pages and the PDF that lie in `folder`.
EarlierRun find_earlier_collage(const std::string &folder);

// Measures what a search has found. Pages of a collage are skipped: silently, if they lie in the job's
// folder.
Photos measure_found_photos(FoundPhotos found, const CollageJob &job, const Context &context);

// Writes the pages, and removes those that an earlier run left beyond them.
WrittenCollage write_collage(const CollageJob &job, const Context &context);

} // namespace snug::tool
