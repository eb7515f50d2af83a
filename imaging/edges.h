// What keeps a sprite's edges clean when a GPU filters it.
#pragma once

#include "imaging/image.h"

#include <vector>

namespace snug::tool {

// Repeats the outermost pixels of `part` so many times on each side. The image must have room for them.
void extrude_edges(Image &image, Rect part, int32_t distance);

// Gives each pixel of alpha 0 the mean colour of its neighbours that are nearer to something visible.
void bleed_colour(Image &image);
// The same, but only so many pixels far. Returns the places of those that it coloured.
std::vector<size_t> bleed_rings(Image &image, int32_t count);

// Puts them in front of an opaque colour.
void flatten(std::span<Pixel> pixels, Pixel background);

// Colour under alpha 0 stays: blending then adds it to what is behind.
void premultiply(Image &image);

} // namespace snug::tool
