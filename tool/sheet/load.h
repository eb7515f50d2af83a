#pragma once

#include "sheet/cut.h"
#include "support/workers.h"

namespace snug::tool {

struct Sprite {
    const Source *source;
    std::string name;
    Size source_size;
    Rect kept; // the part of the source that its region shows
    std::optional<NineSlice> nine_slice;
    size_t region; // sprites with equal pixels share one
};

struct Region {
    Size size;
    int32_t extrude;
    bool may_rotate;
    uint64_t hash; // of the pixels and the extrusion
};

struct Sprites {
    std::vector<Sprite> sprites; // in the order of the sources
    std::vector<Region> regions;
    std::vector<SharedImage> pixels; // of each region, until they are painted
};

// Cuts, scales, trims and dedupes. A file that cannot be used adds to `faults`.
Sprites load_sprites(const std::vector<Source> &sources, const SheetJob &job, double scale,
                     std::vector<std::string> &faults, const Workers &workers);

} // namespace snug::tool
