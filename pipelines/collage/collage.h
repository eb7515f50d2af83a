// The collage pipeline. Photos in, pages out: measure, arrange, draw. Only names and rectangles are kept for
// all photos.
#pragma once

#include "pipelines/collage/photos.h"
#include "pipelines/collage/settings.h"
#include "pipelines/pages/named_buffer.h"

namespace snug::tool {

struct CollagePage {
    size_t number = 0;
    std::string name;
    std::vector<Photo> photos;
};

struct Collage {
    std::vector<CollagePage> pages; // none if no photo could be used
    std::vector<SkippedFile> skipped;
    Notices notices{}; // but for the skipped files
    std::string pdf{}; // its name, if there is one
};

// The pages go to `sink`, under names in `folder`.
Collage make_collage(Photos photos, const std::string &folder, const CollageSettings &settings,
                     const Reader &reader, Sink &sink, const Context &context);

} // namespace snug::tool
