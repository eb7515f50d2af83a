// Each edge visits only the texels within reach, so the time follows the outline's length and not its area.
#include "pipelines/font/msdf/nearby.h"

#include <cmath>

namespace snug::tool::font {
namespace {

// Two splines are equally far from all points beyond their corner. The one that faces the point decides.
bool is_nearer(const NearSpline &a, const NearSpline &b) {
    constexpr float kTie = 1e-4F;
    if (std::abs(a.distance - b.distance) > kTie) return a.distance < b.distance;
    return std::abs(a.pseudo_distance) > std::abs(b.pseudo_distance);
}

class SplineScanner {
  public:
    SplineScanner(Size size, float reach)
        : size_(size), reach_(reach), squared_(size_t(size.w) * size_t(size.h), reach * reach),
          edge_of_(squared_.size()) {}

    void scan(const Spline &spline, uint32_t number, std::vector<Nearby> &nearby) {
        segments_.clear();
        Window whole{size_.w, size_.h, 0, 0};
        for (const Edge &edge : spline.edges) {
            const Point along = edge.along().unit();
            segments_.push_back({float(edge.from.x), float(edge.from.y), float(along.x), float(along.y),
                                 float(along.dot(edge.along()))});
            const Window window = window_of(edge);
            lower_distances(window);
            whole = {std::min(whole.left, window.left), std::min(whole.bottom, window.bottom),
                     std::max(whole.right, window.right), std::max(whole.top, window.top)};
        }
        for (int32_t y = whole.bottom; y < whole.top; ++y) {
            for (int32_t x = whole.left; x < whole.right; ++x) {
                const size_t at = size_t(y) * size_t(size_.w) + size_t(x);
                if (squared_[at] >= reach_ * reach_) continue;
                nearby[at].add(measure(number, at, float(x), float(y)));
                squared_[at] = reach_ * reach_;
            }
        }
    }

  private:
    struct Segment {
        float x, y, along_x, along_y, length;
    };
    struct Window {
        int32_t left, bottom, right, top; // the last two are past it
    };

    Window window_of(const Edge &edge) const {
        const auto after = [](double place, int32_t side) { return std::clamp(int32_t(place + 1), 0, side); };
        return {after(edge.left() - reach_, size_.w), after(edge.bottom() - reach_, size_.h),
                after(edge.right() + reach_, size_.w), after(edge.top() + reach_, size_.h)};
    }

    // For the last segment. It has no branches, since they could not be predicted.
    void lower_distances(Window window) {
        const Segment segment = segments_.back();
        const auto number = uint32_t(segments_.size() - 1);
        const float half = segment.length / 2;
        for (int32_t y = window.bottom; y < window.top; ++y) {
            float *squared = &squared_[size_t(y) * size_t(size_.w)];
            uint32_t *edge_of = &edge_of_[size_t(y) * size_t(size_.w)];
            const float dy = float(y) - segment.y;
            for (int32_t x = window.left; x < window.right; ++x) {
                const float dx = float(x) - segment.x;
                const float aside = segment.along_x * dy - segment.along_y * dx;
                const float over = std::abs(segment.along_x * dx + segment.along_y * dy - half) - half;
                const float past = (over + std::abs(over)) * 0.5F;
                const float own = aside * aside + past * past;
                edge_of[x] += (number - edge_of[x]) * uint32_t(own < squared[x]);
                squared[x] = std::min(squared[x], own);
            }
        }
    }

    NearSpline measure(uint32_t spline, size_t at, float x, float y) const {
        const Segment &segment = segments_[edge_of_[at]];
        const float dx = x - segment.x, dy = y - segment.y;
        const float aside = segment.along_x * dy - segment.along_y * dx;
        const float ahead = segment.along_x * dx + segment.along_y * dy;
        const bool is_past_end = (&segment == &segments_.front() && ahead < 0) ||
                                 (&segment == &segments_.back() && ahead > segment.length);
        const float distance = std::sqrt(squared_[at]);
        return {spline, distance, is_past_end ? aside : std::copysign(distance, aside), segment.along_x,
                segment.along_y};
    }

    Size size_;
    float reach_;
    std::vector<Segment> segments_; // of the spline at hand, as are the next two
    std::vector<float> squared_;
    std::vector<uint32_t> edge_of_;
};

} // namespace

void Nearby::add(const NearSpline &spline) {
    size_t place = count_;
    for (; place > 0 && is_nearer(spline, splines_[place - 1]); --place)
        if (place < splines_.size()) splines_[place] = splines_[place - 1];
    if (place < splines_.size()) splines_[place] = spline;
    if (count_ < splines_.size()) ++count_;
}

std::vector<Nearby> find_nearby(const std::vector<Spline> &splines, Size size, float reach) {
    std::vector<Nearby> nearby(size_t(size.w) * size_t(size.h));
    SplineScanner scanner(size, reach);
    for (uint32_t i = 0; i < splines.size(); ++i) scanner.scan(splines[i], i, nearby);
    return nearby;
}

} // namespace snug::tool::font
