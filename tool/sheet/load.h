#pragma once

#include "image/image.h"
#include "sheet/find.h"
#include "support/workers.h"

namespace snug::tool {

struct Sprite {
    const Source *source;
    Size source_size;
    Rect kept;     // the part of the source that its region shows
    size_t region; // sprites with equal pixels share one
};

struct Sprites {
    std::vector<Sprite> sprites; // in the order of the sources
    std::vector<Image> regions;  // only trimmed pixels stay in memory
};

struct LoadOptions {
    bool trim;
    bool dedupe;
};

// Throws one error that names every file that cannot be read or fits no page.
Sprites load_sprites(const std::vector<Source> &sources, LoadOptions options, const PackOptions &packing,
                     const Workers &workers);

} // namespace snug::tool
