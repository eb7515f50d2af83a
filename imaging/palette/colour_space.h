// The space in which a palette is chosen. The squared distance of two points is in proportion to the squared
// error that one pixel shows in place of the other, summed over a black and a white background. All is in
// integers, so the palette is the same on every CPU.
#pragma once

#include "imaging/encoders.h"

#include <algorithm>
#include <array>

namespace snug::tool {

using ColourPoint = std::array<int32_t, 4>;

inline int32_t squared_distance(const ColourPoint &a, const ColourPoint &b) {
    int32_t sum = 0;
    for (size_t axis = 0; axis < a.size(); ++axis) sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
    return sum;
}

class ColourSpace {
  public:
    static constexpr size_t kAlphaAxis = 3;
    static constexpr int32_t kStep = 8;      // of one level of an opaque colour
    static constexpr int32_t kAlphaStep = 7; // the square root of 3/4 of that
    static constexpr int32_t kOpaque = 255 * kAlphaStep;
    static constexpr int32_t kClear = -8000; // further from all visible colours than any two of those are

    explicit ColourSpace(Channels channels)
        : multiplies_(channels == Channels::kStraight || channels == Channels::kBled),
          half_alpha_(multiplies_ || channels == Channels::kPremultiplied ? kStep / 2 : 0),
          // Bled colour shows only faintly, at filtered edges.
          clear_step_(channels == Channels::kBled ? 1 : kStep) {}

    ColourPoint point_of(Pixel pixel) const {
        if (pixel.a == 0)
            return {pixel.r * clear_step_, pixel.g * clear_step_, pixel.b * clear_step_, kClear};
        const int32_t factor = kStep * (multiplies_ ? pixel.a : 255);
        const auto place = [&](uint8_t level) {
            return (level * factor + 127) / 255 - half_alpha_ * pixel.a;
        };
        return {place(pixel.r), place(pixel.g), place(pixel.b), pixel.a * kAlphaStep};
    }

    Pixel pixel_at(const ColourPoint &point) const {
        const auto ratio = [](int32_t over, int32_t under) {
            return uint8_t(std::clamp((over + under / 2) / under, 0, 255));
        };
        const uint8_t alpha = ratio(point[kAlphaAxis], kAlphaStep);
        const int32_t factor = alpha == 0 ? clear_step_ * 255 : kStep * (multiplies_ ? alpha : 255);
        const auto level = [&](int32_t place) { return ratio((place + half_alpha_ * alpha) * 255, factor); };
        return {level(point[0]), level(point[1]), level(point[2]), alpha};
    }

  private:
    bool multiplies_;
    int32_t half_alpha_, clear_step_;
};

// The centre of some pixels.
struct ColourSum {
    std::array<int64_t, 4> sums{};
    int64_t count = 0;

    void add(const ColourPoint &point, int64_t times) {
        for (size_t axis = 0; axis < sums.size(); ++axis) sums[axis] += point[axis] * times;
        count += times;
    }

    ColourPoint mean() const {
        ColourPoint point{};
        for (size_t axis = 0; axis < sums.size(); ++axis)
            point[axis] = int32_t((sums[axis] + (sums[axis] < 0 ? -count : count) / 2) / count);
        return point;
    }
};

} // namespace snug::tool
