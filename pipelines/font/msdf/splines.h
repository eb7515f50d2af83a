// A glyph's boundary, cut into the smooth runs that each get one colour.
#pragma once

#include "pipelines/font/shape.h"

namespace snug::tool::font {

struct Spline {
    std::vector<Edge> edges; // end to end, with the inside on their left
    size_t next = 0;         // the spline that goes on from its end
    bool ends_in_corner = false;
};

// Cuts at each corner, and wherever a curve has turned by about a right angle. The two sides of a hairpin can
// then differ in colour. `boundary` is from Shape.
std::vector<Spline> find_splines(std::vector<Edge> boundary);

} // namespace snug::tool::font
