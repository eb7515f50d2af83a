#pragma once

#include "pipelines/sheet/sprites.h"

namespace snug::tool {

// 128 bits of hash, which stand for a region's pixels and extrusion. The first is Region's.
using Digest = std::pair<uint64_t, uint64_t>;

struct Trimmed {
    Sprite sprite;
    Digest digest;
    SharedImage pixels{};
};

// `may_trim` is whether the format allows it.
Trimmed trim_picture(const Picture &picture, const SpriteSource &source, bool may_trim, bool premultiplies);

} // namespace snug::tool
