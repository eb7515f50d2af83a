#include "pipelines/font/shape.h"

#include FT_OUTLINE_H

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace snug::tool::font {
namespace {

constexpr size_t kMaxCrossings = 100'000;

struct Flattener {
    double pixels_per_unit, flatness;
    std::vector<Edge> edges{};
    Point pen{};
    size_t first_edge = 0;            // of this contour
    Point first_heading{}, heading{}; // its tangents at its start and at the pen

    Point to_point(const FT_Vector *vector) const {
        return Point{double(vector->x), double(vector->y)} * pixels_per_unit;
    }

    void join(Edge &before, Edge &after, Point heading_after) const {
        before.ends_smoothly = after.starts_smoothly = !is_corner(heading, heading_after);
    }

    void end_contour() {
        if (first_edge < edges.size()) join(edges.back(), edges[first_edge], first_heading);
        first_edge = edges.size();
    }

    // A control point may lie on the curve's end, and then the next one gives the tangent.
    template <size_t Count> void add_curve(const std::array<Point, Count> &controls) {
        const size_t first = edges.size();
        curve_to(controls);
        if (first == edges.size()) return;
        Point leaving{}, arriving{};
        for (size_t i = 1; i < Count; ++i) {
            if (leaving.dot(leaving) == 0) leaving = controls[i] - controls[0];
            if (arriving.dot(arriving) == 0) arriving = controls.back() - controls[Count - 1 - i];
        }
        if (first == first_edge)
            first_heading = leaving;
        else
            join(edges[first - 1], edges[first], leaving);
        heading = arriving;
    }

    void line_to(Point end) {
        if (end.x != pen.x || end.y != pen.y) edges.push_back({pen, end, true, true});
        pen = end;
    }

    // A chord over 1/n of a curve strays from it by at most its largest second derivative over 8 n^2.
    template <size_t Count> void curve_to(const std::array<Point, Count> &controls) {
        double bend = 0;
        for (size_t i = 0; i + 2 < Count; ++i) {
            const Point difference = controls[i] - controls[i + 1] * 2 + controls[i + 2];
            bend = std::max(bend, (Count - 1) * (Count - 2) * std::sqrt(difference.dot(difference)));
        }
        const int steps = int(std::ceil(std::sqrt(bend / (8 * flatness))));
        for (int step = 1; step < steps; ++step) {
            std::array<Point, Count> points = controls;
            for (size_t left = Count - 1; left > 0; --left)
                for (size_t i = 0; i < left; ++i)
                    points[i] = Edge{points[i], points[i + 1]}.at(double(step) / steps);
            line_to(points[0]);
        }
        line_to(controls.back());
    }

    static int on_move(const FT_Vector *to, void *user) {
        auto &self = *static_cast<Flattener *>(user);
        self.end_contour();
        self.pen = self.to_point(to);
        return 0;
    }

    template <class... Vectors> static int draw(void *user, Vectors... points) {
        auto &self = *static_cast<Flattener *>(user);
        self.add_curve(std::array{self.pen, self.to_point(points)...});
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

// Coordinates are doubled `shift` times before FreeType takes the middle between two control points.
std::vector<Edge> decompose(FT_Outline &outline, int shift, Flattener flattener) {
    using Vector = const FT_Vector *;
    const FT_Outline_Funcs steps{
        Flattener::on_move,
        [](Vector a, void *self) { return Flattener::draw(self, a); },
        [](Vector a, Vector b, void *self) { return Flattener::draw(self, a, b); },
        [](Vector a, Vector b, Vector c, void *self) { return Flattener::draw(self, a, b, c); },
        shift,
        0};
    if (FT_Outline_Decompose(&outline, &steps, &flattener) != 0) return {};
    flattener.end_contour();
    return std::move(flattener.edges);
}

} // namespace

std::vector<Edge> flatten(FT_Outline &outline) { return decompose(outline, 0, {1.0 / 64, 0.01}); }

std::vector<Edge> flatten_finely(FT_Outline &outline, double pixels_per_unit) {
    return decompose(outline, 1, {pixels_per_unit / 2, 0.005});
}

bool is_corner(Point before, Point after) {
    constexpr double kTangentOfMaxBend = 0.14;
    return std::abs(before.cross(after)) >= kTangentOfMaxBend * before.dot(after);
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
    for (const uint32_t i : rows_[row_of(point.y)]) {
        constexpr double kAside = 1e-9;
        const Edge &edge = edges_[i];
        const int direction = int(edge.from.y <= point.y) - int(edge.to.y <= point.y);
        // Most edges are wholly to one side, and need neither a division nor a branch that is hard to
        // predict.
        if (std::max(edge.left() - point.x, point.x - edge.right()) > kAside)
            winding += direction * int(edge.from.x < point.x);
        else if (const std::optional<double> x = crossing_at(edge, point.y); x && *x < point.x)
            winding += direction;
    }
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

void Shape::keep_if_dividing(Edge edge, std::vector<Edge> &kept) const {
    constexpr double kStep = 1e-6;
    const Point along = edge.along();
    const Point aside = Point{-along.y, along.x} * (kStep / std::sqrt(along.dot(along)));
    edge.has_inside_on_left = holds(edge.at(0.5) + aside);
    if (edge.has_inside_on_left != holds(edge.at(0.5) - aside)) kept.push_back(edge);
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
        const Edge &whole = edges_[i];
        const Edge piece{whole.at(start), whole.at(end), start == 0 && whole.starts_smoothly,
                         end == 1 && whole.ends_smoothly};
        if (piece.along().dot(piece.along()) > 0) keep_if_dividing(piece, kept);
        start = end == 1 ? 0 : end;
    }
    return kept;
}

} // namespace snug::tool::font
