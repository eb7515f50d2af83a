#include "tilt/descent.h"

namespace snug::detail::tilt {
namespace {

constexpr int kMaxSteps = 2000;
constexpr int kStepsPerCheck = 8;
constexpr double kMinGain = 0.004;  // between checks, as a share of the overlap
constexpr double kChecksOfHope = 6; // for which the present gain is expected to last

// Four sums in a fixed order: quick, and the same with any vector width.
double dot(std::span<const double> a, std::span<const double> b) {
    std::array<double, 4> sums{};
    size_t i = 0;
    for (; i + 4 <= a.size(); i += 4)
        for (size_t lane = 0; lane < 4; ++lane) sums[lane] += a[i + lane] * b[i + lane];
    for (; i < a.size(); ++i) sums[0] += a[i] * b[i];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

void add_scaled(std::span<double> to, std::span<const double> from, double factor) {
    for (size_t i = 0; i < to.size(); ++i) to[i] += factor * from[i];
}

} // namespace

Descent::Descent(size_t variables, Arena &arena)
    : gradient_(arena.take<double>(variables)), direction_(arena.take<double>(variables)),
      trial_(arena.take<double>(variables)), trial_gradient_(arena.take<double>(variables)) {
    for (Step &step : steps_) step = {arena.take<double>(variables), arena.take<double>(variables), 0};
}

// It points uphill.
void Descent::choose_direction() {
    std::ranges::copy(gradient_, direction_.begin());
    std::array<double, std::tuple_size_v<decltype(steps_)>> weights{};
    for (size_t i = 0; i < step_count_; ++i) {
        weights[i] = dot(steps_[i].move, direction_) / steps_[i].curvature;
        add_scaled(direction_, steps_[i].gradient_change, -weights[i]);
    }
    const Step &last = steps_[0];
    const double scale =
        step_count_ == 0 ? 0.1 : last.curvature / dot(last.gradient_change, last.gradient_change);
    for (double &value : direction_) value *= scale;
    for (size_t i = step_count_; i-- > 0;)
        add_scaled(direction_, steps_[i].move,
                   weights[i] - dot(steps_[i].gradient_change, direction_) / steps_[i].curvature);
}

// Leaves a lower point in `trial_` and returns its value, or returns `value`.
double Descent::search_line(Overlap &overlap, std::span<const double> at, double value) {
    const double slope = dot(gradient_, direction_);
    double length = 1;
    for (int tries = 0; tries < 8 && slope > 0; ++tries) {
        for (size_t i = 0; i < at.size(); ++i) trial_[i] = at[i] - length * direction_[i];
        const double found = overlap.evaluate(trial_, trial_gradient_);
        if (found < value - 1e-4 * length * slope) return found;
        // To the bottom of the parabola through what is known.
        length *= std::clamp(length * slope / (2 * (found - value + length * slope)), 0.1, 0.5);
    }
    return value;
}

void Descent::accept(std::span<double> at) {
    Step &step = steps_.back();
    for (size_t i = 0; i < at.size(); ++i) step.move[i] = trial_[i] - at[i];
    for (size_t i = 0; i < at.size(); ++i) step.gradient_change[i] = trial_gradient_[i] - gradient_[i];
    std::ranges::copy(trial_, at.begin());
    std::swap(gradient_, trial_gradient_);
    step.curvature = dot(step.move, step.gradient_change);
    if (step.curvature > 1e-6 * dot(step.move, step.move)) {
        std::rotate(steps_.begin(), steps_.end() - 1, steps_.end());
        step_count_ = std::min(step_count_ + 1, steps_.size());
    } else {
        step_count_ = std::min(step_count_, steps_.size() - 1);
    }
}

double Descent::run(Overlap &overlap, std::span<double> at, double to_beat) {
    step_count_ = 0;
    double value = overlap.evaluate(at, gradient_);
    double checked = value;
    for (int steps = 1; steps <= kMaxSteps && value >= kValid; ++steps) {
        choose_direction();
        const double lower = search_line(overlap, at, value);
        if (lower == value) {
            if (step_count_ == 0) break;
            step_count_ = 0;
            continue;
        }
        accept(at);
        value = lower;
        if (steps % kStepsPerCheck != 0) continue;
        const double gain = checked - value;
        if (gain < kMinGain * value || value - kChecksOfHope * gain > to_beat) break;
        checked = value;
    }
    return value;
}

} // namespace snug::detail::tilt
