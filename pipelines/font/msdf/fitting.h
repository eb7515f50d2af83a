// A shader joins the texels with straight lines, so exact distances draw each curve a little too tight. This
// moves the texels beside the outline, by a fraction of a pixel, until the drawn outline lies on the true
// one. It is a damped least-squares fit, by simultaneous iteration (SIRT; Gilbert, 1972).
#pragma once

#include "pipelines/font/msdf/splines.h"
#include "pipelines/font/msdf/texels.h"

namespace snug::tool::font {

void fit_to_outline(const std::vector<Spline> &splines, Texels &texels);

} // namespace snug::tool::font
