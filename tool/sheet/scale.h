#pragma once

#include "sheet/cut.h"

namespace snug::tool {

// Sides are rounded up, so that tiles still meet. The parts of a nine-slice are resized each by itself, so
// that no border's colour gets into a part that stretches. `path` is for the error.
void scale_picture(Picture &picture, double factor, ScaleFilter filter, const std::string &path);

} // namespace snug::tool
