#include "pipelines/font/msdf/fitting.h"

#include <cmath>

namespace snug::tool::font {
namespace {

// A point of the outline, at which the median should be the outline's level.
struct OutlinePoint {
    size_t cell;
    std::array<float, 4> shares; // of the cell's corners
};

// The fourth is unused, but makes each step one vector operation.
using Channels = std::array<float, 4>;

void add_outline_points(const Spline &spline, Size size, std::vector<OutlinePoint> &points) {
    constexpr double kSpacing = 0.4;
    double ahead = kSpacing / 2;
    for (const Edge &edge : spline.edges) {
        const double length = std::sqrt(edge.along().dot(edge.along()));
        while (ahead < length) {
            const Point point = edge.at(ahead / length);
            ahead += kSpacing;
            const int32_t column = std::clamp(int32_t(point.x), 0, size.w - 2);
            const int32_t row = std::clamp(int32_t(point.y), 0, size.h - 2);
            const auto x = float(point.x - column), y = float(point.y - row);
            points.push_back({size_t(row) * size_t(size.w) + size_t(column),
                              {(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y}});
        }
        ahead -= length;
    }
}

class OutlineFit {
  public:
    OutlineFit(std::vector<OutlinePoint> points, Texels &texels)
        : points_(std::move(points)), texels_(texels), states_(texels.values.size()) {
        std::vector<bool> is_taken(states_.size());
        for (const OutlinePoint &point : points_) {
            for (const size_t at : texels.corners_of(point.cell)) {
                if (is_taken[at]) continue;
                is_taken[at] = true;
                moving_.push_back(at);
                for (size_t c = 0; c < 3; ++c) states_[at].levels[c] = texels.values[at][c] - kOutlineLevel;
            }
        }
    }

    void step() {
        constexpr float kDamping = 0.15F, kOverRelaxation = 1.6F;
        for (const OutlinePoint &point : points_) gather(point);
        for (const size_t at : moving_) {
            State &state = states_[at];
            for (size_t c = 0; c < 4; ++c)
                state.levels[c] -= kOverRelaxation * state.errors[c] / (state.weights[c] + kDamping);
            state.errors = state.weights = {};
        }
    }

    void finish() {
        for (const size_t at : moving_)
            for (size_t c = 0; c < 3; ++c) texels_.values[at][c] = nearest_level(states_[at].levels[c]);
    }

  private:
    struct State {
        Channels levels, errors, weights;
    };

    // Only the channels that give the median here are moved, so the other side of a corner stays.
    void gather(const OutlinePoint &point) {
        constexpr float kMaxError = 0.12F, kSameChannel = 0.02F; // in pixels
        const std::array<size_t, 4> corners = texels_.corners_of(point.cell);
        Channels drawn{};
        for (size_t i = 0; i < 4; ++i)
            for (size_t c = 0; c < 4; ++c) drawn[c] += point.shares[i] * states_[corners[i]].levels[c];
        const float median = median_of(std::array{drawn[0], drawn[1], drawn[2]});
        const float max_error = kMaxError * texels_.levels_per_pixel;
        const float error = std::min(std::max(median, -max_error), max_error);
        Channels counts;
        for (size_t c = 0; c < 4; ++c)
            counts[c] = float(std::abs(drawn[c] - median) < kSameChannel * texels_.levels_per_pixel);
        for (size_t i = 0; i < 4; ++i) {
            State state = states_[corners[i]];
            for (size_t c = 0; c < 4; ++c) {
                state.errors[c] += counts[c] * point.shares[i] * error;
                state.weights[c] += counts[c] * point.shares[i];
            }
            states_[corners[i]] = state;
        }
    }

    std::vector<OutlinePoint> points_;
    Texels &texels_;
    std::vector<State> states_; // of all texels
    std::vector<size_t> moving_;
};

} // namespace

void fit_to_outline(const std::vector<Spline> &splines, Texels &texels) {
    constexpr int kFittingSteps = 5;
    std::vector<OutlinePoint> points;
    for (const Spline &spline : splines) add_outline_points(spline, texels.size, points);
    OutlineFit fit(std::move(points), texels);
    for (int step = 0; step < kFittingSteps; ++step) fit.step();
    fit.finish();
}

} // namespace snug::tool::font
