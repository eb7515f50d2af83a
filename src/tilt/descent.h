// Slides a layout down to the nearest minimum of the overlap, by limited-memory BFGS (Nocedal, 1980).
#pragma once

#include "tilt/overlap.h"

#include <array>

namespace snug::detail::tilt {

class Descent {
  public:
    // Check the arena before using it.
    Descent(size_t variables, Arena &arena);

    // Returns the overlap that is left. It stops at a valid layout, and soon if it will not get below
    // `to_beat`.
    double run(Overlap &overlap, std::span<double> at, double to_beat);

  private:
    struct Step {
        std::span<double> move, gradient_change;
        double curvature; // their product
    };

    void choose_direction();
    double search_line(Overlap &overlap, std::span<const double> at, double value);
    void accept(std::span<double> at);

    std::span<double> gradient_, direction_, trial_, trial_gradient_;
    std::array<Step, 6> steps_{}; // the newest first
    size_t step_count_ = 0;
};

} // namespace snug::detail::tilt
