#pragma once

#include "image/image.h"
#include "image/list.h"
#include "output/ownership.h"
#include "support/workers.h"

#include <snugpack/mosaic.hpp>

namespace snug::tool {

enum class CollageFormat { kJpeg, kPng };

struct CollageJob {
    std::vector<std::string> inputs;
    bool recursive = true;
    fs::path folder;
    MosaicOptions layout;
    Pixel background{0, 0, 0, 255}; // opaque, or fully transparent
    CollageFormat format = CollageFormat::kJpeg;
    int quality = 90;
    bool decodes_fully = false;
    bool force = false;

    Size page_size() const { return {layout.width, layout.height}; }
};

struct PlacedPhoto {
    std::string file;
    Size size{}; // upright
    Rect place{}, crop{};
};

struct CollagePage {
    size_t number = 0;
    std::vector<PlacedPhoto> photos;
};

struct Collage {
    std::vector<CollagePage> pages;
    std::vector<SkippedFile> skipped;
    Leftovers leftovers{}; // pages of an earlier run
};

// Writes the pages, and removes those that an earlier run left beyond them.
Collage build_collage(const CollageJob &job, const Workers &workers);

} // namespace snug::tool
