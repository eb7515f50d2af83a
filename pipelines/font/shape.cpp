#include "pipelines/font/shape.h"

#include FT_OUTLINE_H

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace snug::tool::font {
namespace {

constexpr double kFlatness = 0.01;
constexpr size_t kMaxCrossings = 100'000;

struct Flattener {
    std::vector<Edge> edges;
    Point pen{};

    static Point to_point(const FT_Vector *vector) {
        return {double(vector->x) / 64, double(vector->y) / 64};
    }

    void line_to(Point end) {
        if (end.x != pen.x || end.y != pen.y) edges.push_back({pen, end});
        pen = end;
    }

    // A chord over 1/n of a curve strays from it by at most its largest second derivative over 8 n^2.
    template <size_t Count> void curve_to(const std::array<Point, Count> &controls) {
        double bend = 0;
        for (size_t i = 0; i + 2 < Count; ++i) {
            const Point difference = controls[i] - controls[i + 1] * 2 + controls[i + 2];
            bend = std::max(bend, (Count - 1) * (Count - 2) * std::sqrt(difference.dot(difference)));
        }
        const int steps = int(std::ceil(std::sqrt(bend / (8 * kFlatness))));
        for (int step = 1; step < steps; ++step) {
            std::array<Point, Count> points = controls;
            for (size_t left = Count - 1; left > 0; --left)
                for (size_t i = 0; i < left; ++i)
                    points[i] = Edge{points[i], points[i + 1]}.at(double(step) / steps);
            line_to(points[0]);
        }
        line_to(controls.back());
    }

    static int on_move(const FT_Vector *to, void *self) {
        static_cast<Flattener *>(self)->pen = to_point(to);
        return 0;
    }

    template <class... Vectors> static int draw(void *user, Vectors... points) {
        auto &self = *static_cast<Flattener *>(user);
        self.curve_to(std::array{self.pen, to_point(points)...});
        return 0;
    }
};

// Where the edge passes the height y. Each includes its lower end only, so that a corner counts once.
std::optional<double> crossing_at(const Edge &edge, double y) {
    if ((edge.from.y <= y) == (edge.to.y <= y)) return std::nullopt;
    // Always upwards, so that two contours that share an edge agree on it to the last bit.
    const Edge up = edge.from.y < edge.to.y ? edge : Edge{edge.to, edge.from};
    return up.at((y - up.from.y) / up.along().y).x;
}

int direction_of(const Edge &edge) { return edge.to.y > edge.from.y ? 1 : -1; }

// A place at which an edge is to be split.
using Cut = std::pair<size_t, double>;

// Touching counts: one contour may end on the side of another.
void add_cuts(const std::vector<Edge> &edges, size_t first, size_t second, std::vector<Cut> &cuts) {
    constexpr double kSlack = 1e-9;
    const Edge &a = edges[first];
    const Edge &b = edges[second];
    if (a.right() < b.left() || b.right() < a.left()) return;
    const double sine = a.along().cross(b.along());
    if (sine == 0) return;
    const double on_a = (b.from - a.from).cross(b.along()) / sine;
    const double on_b = (b.from - a.from).cross(a.along()) / sine;
    if (std::min(on_a, on_b) < -kSlack || std::max(on_a, on_b) > 1 + kSlack) return;
    for (const Cut &cut : {Cut(first, on_a), Cut(second, on_b)})
        if (cut.second > kSlack && cut.second < 1 - kSlack) cuts.push_back(cut);
}

} // namespace

std::vector<Edge> flatten(FT_Outline &outline) {
    using Vector = const FT_Vector *;
    static constexpr FT_Outline_Funcs kSteps{
        Flattener::on_move,
        [](Vector a, void *self) { return Flattener::draw(self, a); },
        [](Vector a, Vector b, void *self) { return Flattener::draw(self, a, b); },
        [](Vector a, Vector b, Vector c, void *self) { return Flattener::draw(self, a, b, c); },
        0,
        0};
    Flattener flattener;
    if (FT_Outline_Decompose(&outline, &kSteps, &flattener) != 0) return {};
    return std::move(flattener.edges);
}

Shape::Shape(std::vector<Edge> edges) : edges_(std::move(edges)) {
    constexpr size_t kEdgesPerRow = 4;
    constexpr size_t kMaxRows = 256;
    std::ranges::stable_sort(edges_, {}, &Edge::bottom);
    rows_.resize(std::min(1 + edges_.size() / kEdgesPerRow, kMaxRows));
    bottom_ = edges_.front().bottom();
    rows_per_pixel_ = double(rows_.size()) / (std::ranges::max(edges_, {}, &Edge::top).top() - bottom_ + 1);
    for (uint32_t i = 0; i < edges_.size(); ++i)
        for (size_t row = row_of(edges_[i].bottom()); row <= row_of(edges_[i].top()); ++row)
            rows_[row].push_back(i);
}

size_t Shape::row_of(double y) const {
    return size_t(std::clamp((y - bottom_) * rows_per_pixel_, 0.0, double(rows_.size() - 1)));
}

bool Shape::holds(Point point) const {
    int winding = 0;
    for (const uint32_t i : rows_[row_of(point.y)])
        if (const auto x = crossing_at(edges_[i], point.y); x && *x < point.x)
            winding += direction_of(edges_[i]);
    return winding != 0;
}

void Shape::scan(Point first, std::vector<int> &windings) const {
    std::ranges::fill(windings, 0);
    for (const uint32_t i : rows_[row_of(first.y)]) {
        const std::optional<double> x = crossing_at(edges_[i], first.y);
        if (!x) continue;
        const auto next = size_t(std::max(0.0, std::ceil(*x - first.x)));
        if (next < windings.size()) windings[next] += direction_of(edges_[i]);
    }
    std::partial_sum(windings.begin(), windings.end(), windings.begin());
}

void Shape::find_crossings(double y, std::vector<Crossing> &crossings) const {
    crossings.clear();
    for (const uint32_t i : rows_[row_of(y)])
        if (const std::optional<double> x = crossing_at(edges_[i], y))
            crossings.push_back({*x, direction_of(edges_[i])});
    std::ranges::sort(crossings, {}, [](const Crossing &each) { return std::pair(each.x, each.direction); });
}

bool Shape::divides(const Edge &edge) const {
    constexpr double kStep = 1e-6;
    const Point along = edge.along();
    const Point aside = Point{-along.y, along.x} * (kStep / std::sqrt(along.dot(along)));
    return holds(edge.at(0.5) + aside) != holds(edge.at(0.5) - aside);
}

std::optional<std::vector<Edge>> Shape::boundary() const {
    std::vector<Cut> cuts;
    for (size_t a = 0; a < edges_.size(); ++a) {
        for (size_t b = a + 1; b < edges_.size() && edges_[b].bottom() <= edges_[a].top(); ++b)
            add_cuts(edges_, a, b, cuts);
        if (cuts.size() > kMaxCrossings) return std::nullopt;
    }
    for (size_t i = 0; i < edges_.size(); ++i) cuts.emplace_back(i, 1);
    std::ranges::sort(cuts);

    std::vector<Edge> kept;
    double start = 0;
    for (const auto &[i, end] : cuts) {
        const Edge piece{edges_[i].at(start), edges_[i].at(end)};
        if (piece.along().dot(piece.along()) > 0 && divides(piece)) kept.push_back(piece);
        start = end == 1 ? 0 : end;
    }
    return kept;
}

} // namespace snug::tool::font
