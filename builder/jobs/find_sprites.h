#pragma once

#include "builder/disk/files.h"
#include "pipelines/sheet/select.h"

namespace snug::tool {

struct FoundSprites {
    std::vector<SpriteSource> sources; // by name, so the order of the arguments does not matter
    std::vector<Path> folders;
    std::vector<std::string> faults;
    Notices notices;

    // Whether a file gives a frame of this name, with or without its number and extension.
    bool has_sprite(std::string_view name) const;
};

// The files given, and the images below the folders given, less hidden ones, atlases' pages and some artwork.
// A page that only its mark gives away is left for the pipeline, which opens each file anyway.
FoundSprites find_sprites(const Values &inputs, const SheetSettings &settings, const AtlasName &atlas);

} // namespace snug::tool
