#pragma once

#include "imaging/pixels.h"
#include "pipelines/sheet/picture.h"
#include "pipelines/sheet/select.h"

namespace snug::tool {

// Sides are rounded up, so that tiles still meet. The parts of a nine-slice are resized each by itself, so
// that no border's colour gets into a part that stretches. Shapes are drawn afresh.
Picture scale_picture(const Picture &picture, double factor, ScaleFilter filter, const SpriteSource &source);

} // namespace snug::tool
