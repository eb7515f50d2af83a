// The sprites of an atlas at one scale, before they have places.
#pragma once

#include "pipelines/sheet/picture.h"
#include "pipelines/sheet/select.h"

namespace snug::tool {

struct Sprite {
    const SpriteSource *source;
    std::string name;
    Size source_size;
    Rect kept;                                     // the part of the source that its region shows
    std::shared_ptr<const NineSlice> nine_slice{}; // few sprites have one
    std::optional<Pivot> pivot{};
    std::optional<FileFrame> frame{};
    size_t region = 0;       // sprites with equal pixels share one
    bool may_rotate = false; // by its own settings, whatever those of its duplicates are
};

inline SpriteName name_of(const Sprite &sprite) {
    const SpriteSettings &settings = *sprite.source->settings;
    return {sprite.name, sprite.nine_slice != nullptr, settings.animations,
            sprite.frame && sprite.frame->number > 0, settings.extension ? &*settings.extension : nullptr};
}

struct Region {
    Size size;
    int32_t extrude;
    bool may_rotate;
    uint64_t hash; // of the pixels and the extrusion
    bool keeps_colour = false;
    int32_t tile_extrude = 0; // among tiles, it starts as far into its cell as one with this would
};

struct Sprites {
    std::vector<Sprite> sprites; // in the order of the sources
    std::vector<Region> regions;
    // Of each region, until they are painted; null if the cache stood in. Its companions lie below it, as
    // layers.
    std::vector<SharedImage> pixels;
};

} // namespace snug::tool
