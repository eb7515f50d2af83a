#pragma once

#include "pipelines/sheet/sprites.h"

namespace snug::tool {

// 128 bits of hash, which stand for a region's pixels and extrusion. The first is Region's.
using Digest = std::pair<uint64_t, uint64_t>;

struct Trimmed {
    Sprite sprite;
    Digest digest;
    SharedImage pixels{}; // as Sprites has them
};

struct TrimSettings {
    bool may_trim; // whether the format allows it
    bool premultiplies;
    std::string_view needs_opaque; // the title of a type of page that has no alpha; or empty
};

// All that the sprite would show. Nothing if it is empty.
std::optional<Rect> shown_part(const Image &image, const SpriteSettings &settings, uint8_t threshold);

Trimmed trim_picture(const Picture &picture, const SpriteSource &source, const TrimSettings &trim);

} // namespace snug::tool
