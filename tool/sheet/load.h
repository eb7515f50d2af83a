#pragma once

#include "sheet/cut.h"
#include "sheet/formats/naming.h"
#include "support/workers.h"

namespace snug::tool {

struct Sprite {
    const Source *source;
    std::string name;
    Size source_size;
    Rect kept;                                     // the part of the source that its region shows
    size_t region;                                 // sprites with equal pixels share one
    std::shared_ptr<const NineSlice> nine_slice{}; // few sprites have one
    std::optional<Pivot> pivot{};
    std::optional<FileFrame> frame{};
    bool may_rotate = false; // by its own settings, whatever those of its duplicates are
};

SpriteName name_of(const Sprite &sprite);

struct Region {
    Size size;
    int32_t extrude;
    bool may_rotate;
    uint64_t hash; // of the pixels and the extrusion
};

struct Sprites {
    std::vector<Sprite> sprites; // in the order of the sources
    std::vector<Region> regions;
    std::vector<SharedImage> pixels;     // of each region, until they are painted
    std::vector<const Source *> pages{}; // the sources that turned out to be pages of an atlas
};

// Cuts, scales, trims and dedupes. A file that cannot be used adds to `faults`.
Sprites load_sprites(const std::vector<Source> &sources, const SheetJob &job, double scale,
                     std::vector<std::string> &faults, Notices &notices, const Workers &workers);

} // namespace snug::tool
