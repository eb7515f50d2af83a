// What the JSON formats say of their frames outside the frames' own entries.
#pragma once

#include "pipelines/unpack/contents.h"
#include "pipelines/unpack/readers/json_tree.h"

namespace snug::tool::unpack {

// Pixi's "animations", with the "timings" that `sheet` adds, and Phaser's "anims".
void read_json_animations(const Json &root, Recipe &recipe);

// Tags become animations, and a slice a pivot or a nine-slice. `page` has the frames of `root`.
void read_aseprite_extras(const Json &root, Page &page, Recipe &recipe);

} // namespace snug::tool::unpack
