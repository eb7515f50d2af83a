// The snugpack.toml that packs the sprites into an equal atlas: the same names, pivots, nine-slices and
// animations.
#pragma once

#include "pipelines/unpack/gather.h"

#include <span>

namespace snug::tool::unpack {

struct Sprite {
    const FoundPage *on;
    const Frame *frame;
    std::string file;               // below the output folder
    bool has_stored_margin = false; // it was not trimmed, though it could have been
};

// Nothing if the sprites' files say it all. If it `shares_folder` with another atlas, it lists its sprites.
std::optional<std::string> project_text(std::span<const Sprite> sprites, const Recipe &recipe,
                                        const std::string &atlas_name, bool shares_folder, Notices &notices);

} // namespace snug::tool::unpack
