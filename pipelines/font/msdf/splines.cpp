#include "pipelines/font/msdf/splines.h"

#include <span>

namespace snug::tool::font {
namespace {

constexpr double kSamePoint = 1e-4; // in pixels; two edges may disagree a little on where they cross

bool is_same_point(Point a, Point b) { return (a - b).dot(a - b) < kSamePoint * kSamePoint; }

// Grows with the angle of the turn: from -2 for a U-turn to the right, to 2 for one to the left.
double leftness(const Edge &from, const Edge &to) {
    const Point a = from.along().unit(), b = to.along().unit();
    return a.cross(b) >= 0 ? 1 - a.dot(b) : a.dot(b) - 1;
}

// Joins the pieces that are left of overlapping contours into new contours.
class LoopTracer {
  public:
    explicit LoopTracer(std::vector<Edge> edges) : edges_(std::move(edges)) {
        std::erase_if(edges_, [](const Edge &edge) { return is_same_point(edge.from * 4, edge.to * 4); });
        for (Edge &edge : edges_)
            if (!edge.has_inside_on_left)
                edge = {edge.to, edge.from, edge.ends_smoothly, edge.starts_smoothly};
        std::ranges::stable_sort(edges_, {}, [](const Edge &edge) { return key_of(edge.from); });
        for (const Edge &edge : edges_) keys_.push_back(key_of(edge.from));
        is_used_.resize(edges_.size());
    }

    // Empty after the last.
    std::vector<Edge> next_loop() {
        while (first_unused_ < edges_.size() && is_used_[first_unused_]) ++first_unused_;
        std::vector<Edge> loop;
        for (size_t i = first_unused_; i < edges_.size(); i = successor(loop.back())) {
            loop.push_back(edges_[i]);
            use(i);
        }
        return loop;
    }

  private:
    // Along a slant, since many points share an x or a y.
    static double key_of(Point point) { return point.x * 0.6 + point.y * 0.37; }

    // Two contours may share an edge, which then counts once.
    void use(size_t i) {
        const auto use_if_twin = [&](size_t other) {
            if (is_same_point(edges_[other].from, edges_[i].from) &&
                is_same_point(edges_[other].to, edges_[i].to))
                is_used_[other] = true;
        };
        for (size_t j = i; j < keys_.size() && keys_[j] < keys_[i] + kSamePoint; ++j) use_if_twin(j);
        for (size_t j = i; j-- > 0 && keys_[j] > keys_[i] - kSamePoint;) use_if_twin(j);
    }

    // Where two parts of a glyph touch in a point, the left turn stays with the same part.
    size_t successor(const Edge &edge) const {
        const double key = key_of(edge.to);
        size_t best = edges_.size();
        for (auto i = size_t(std::ranges::lower_bound(keys_, key - kSamePoint) - keys_.begin());
             i < keys_.size() && keys_[i] < key + kSamePoint; ++i) {
            if (is_used_[i] || !is_same_point(edges_[i].from, edge.to)) continue;
            if (best == edges_.size() || leftness(edge, edges_[i]) > leftness(edge, edges_[best])) best = i;
        }
        return best;
    }

    std::vector<Edge> edges_; // by their keys
    std::vector<double> keys_;
    std::vector<bool> is_used_;
    size_t first_unused_ = 0;
};

bool meet_in_corner(const Edge &first, const Edge &second) {
    if (first.along().dot(second.along()) <= 0) return true;
    return !(first.ends_smoothly && second.starts_smoothly) && is_corner(first.along(), second.along());
}

void add_splines(std::span<Edge> loop, std::vector<Spline> &splines) {
    constexpr double kCosineOfMaxTurn = 0.2;
    const auto corner = std::ranges::adjacent_find(loop, meet_in_corner);
    if (corner != loop.end()) std::rotate(loop.begin(), corner + 1, loop.end());
    const size_t first = splines.size();
    for (size_t start = 0, end = 1; start < loop.size(); ++end) {
        const Edge &next = loop[end % loop.size()];
        const bool is_at_corner = meet_in_corner(loop[end - 1], next);
        const bool has_turned = loop[start].along().unit().dot(next.along().unit()) < kCosineOfMaxTurn;
        if (end < loop.size() && !is_at_corner && !has_turned) continue;
        const std::span<Edge> run = loop.subspan(start, end - start);
        splines.push_back({{run.begin(), run.end()}, splines.size() + 1, is_at_corner});
        start = end;
    }
    splines.back().next = first;
}

} // namespace

std::vector<Spline> find_splines(std::vector<Edge> boundary) {
    LoopTracer tracer(std::move(boundary));
    std::vector<Spline> splines;
    for (std::vector<Edge> loop = tracer.next_loop(); !loop.empty(); loop = tracer.next_loop())
        add_splines(loop, splines);
    return splines;
}

} // namespace snug::tool::font
