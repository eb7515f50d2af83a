// Finds the nearest of a few points from a good guess. By the triangle inequality, a better one is less than
// twice as far from the guess as the colour is (Orchard, "A fast nearest-neighbor search algorithm", 1991).
#pragma once

#include "imaging/palette/colour_space.h"

namespace snug::tool {

class NearestColour {
  public:
    // At most 256 points.
    explicit NearestColour(std::vector<ColourPoint> points);

    const ColourPoint &operator[](size_t index) const { return points_[index]; }

    // An opaque colour gets only an opaque point, of which there must be one.
    bool suits(const ColourPoint &colour, uint8_t index) const {
        return colour[ColourSpace::kAlphaAxis] != ColourSpace::kOpaque ||
               points_[index][ColourSpace::kAlphaAxis] == ColourSpace::kOpaque;
    }

    uint8_t find(const ColourPoint &colour, uint8_t guess) const {
        const int32_t to_guess = squared_distance(colour, points_[guess]);
        const bool is_usable = suits(colour, guess);
        const int64_t reach = is_usable ? int64_t{4} * to_guess : INT64_MAX;
        int32_t least = is_usable ? to_guess : INT32_MAX;
        uint8_t best = guess;
        for (const Neighbour &other :
             std::span(neighbours_).subspan(guess * points_.size(), points_.size())) {
            if (other.distance >= reach) break;
            const int32_t distance = squared_distance(colour, points_[other.index]);
            if (distance >= least || !suits(colour, other.index)) continue;
            least = distance;
            best = other.index;
        }
        return best;
    }

  private:
    struct Neighbour {
        int32_t distance; // squared
        uint8_t index;
    };

    std::vector<ColourPoint> points_;
    std::vector<Neighbour> neighbours_; // all, for each point, the nearest first
};

inline NearestColour::NearestColour(std::vector<ColourPoint> points) : points_(std::move(points)) {
    for (const ColourPoint &from : points_) {
        for (size_t i = 0; i < points_.size(); ++i)
            neighbours_.push_back({squared_distance(from, points_[i]), uint8_t(i)});
        std::sort(neighbours_.end() - ptrdiff_t(points_.size()), neighbours_.end(),
                  [](Neighbour a, Neighbour b) {
                      return a.distance != b.distance ? a.distance < b.distance : a.index < b.index;
                  });
    }
}

} // namespace snug::tool
