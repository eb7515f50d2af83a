// The splines that pass near each texel. Both the colouring and the channels follow from these.
#pragma once

#include "pipelines/font/msdf/splines.h"
#include "pipelines/font/msdf/texels.h"

#include <span>

namespace snug::tool::font {

struct NearSpline {
    uint32_t spline;
    float distance;
    // Positive inside. Past the spline's ends it is measured to the tangent, which keeps corners sharp.
    float pseudo_distance;
    float along_x, along_y; // the spline's direction there, of length 1
};

// The nearest few, in order.
class Nearby {
  public:
    std::span<const NearSpline> splines() const { return {splines_.data(), count_}; }
    void add(const NearSpline &spline);

  private:
    std::array<NearSpline, 4> splines_;
    uint32_t count_ = 0;
};

// One for each texel. Splines farther than `reach` are left out.
std::vector<Nearby> find_nearby(const std::vector<Spline> &splines, Size size, float reach);

} // namespace snug::tool::font
