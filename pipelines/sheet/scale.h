#pragma once

#include "imaging/pixels.h"
#include "pipelines/sheet/picture.h"

namespace snug::tool {

// Sides are rounded up, so that tiles still meet. The parts of a nine-slice are resized each by itself, so
// that no border's colour gets into a part that stretches. Shapes are drawn afresh. `path` is for the error.
Picture scale_picture(const Picture &picture, double factor, ScaleFilter filter, const std::string &path);

} // namespace snug::tool
