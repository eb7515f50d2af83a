#pragma once

#include "imaging/image.h"

namespace snug::tool {

// Colours the clear pixels for a lossy encoder: those near a sprite as `bleed_colour` does, so that neither
// compression nor filtering darkens its edge, and the others so smoothly that they cost few bits. The second
// is the push-pull of Gortler and others, "The Lumigraph", 1996.
void fill_clear_smoothly(Image &image);

} // namespace snug::tool
