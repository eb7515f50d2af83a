// What keeps a sprite's edges clean when a GPU filters it.
#pragma once

#include "imaging/image.h"

namespace snug::tool {

// Repeats the outermost pixels of `part` so many times on each side. The image must have room for them.
void extrude_edges(Image &image, Rect part, int32_t distance);

// Gives each pixel of alpha 0 the mean colour of its neighbours that are nearer to something visible.
void bleed_colour(Image &image);

void premultiply(Image &image);

} // namespace snug::tool
