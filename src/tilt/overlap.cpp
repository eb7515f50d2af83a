#include "tilt/overlap.h"

#include <array>
#include <cmath>

namespace snug::detail::tilt {
namespace {

double square(double value) { return value * value; }
double positive_part(double value) { return (value + std::abs(value)) / 2; }
double sign_of(double value) { return std::copysign(1.0, value); }

// A body's two deepest corners beyond a line, given its centre's depth and how far its half sides reach
// across the line.
struct Corners {
    Corners() = default;
    Corners(double centre, double reach_w, double reach_h)
        : first(positive_part(centre + reach_w + reach_h)),
          second(positive_part(centre + std::abs(reach_w - reach_h))), lean(reach_w - reach_h) {}

    double overlap() const { return first * first + second * second; }
    double by_centre() const { return 2 * (first + second); }
    // Given how each reach changes with the angle.
    double by_angle(double change_w, double change_h) const {
        return 2 * (first * (change_w + change_h) + second * sign_of(lean) * (change_w - change_h));
    }

    double first, second, lean;
};

} // namespace

Direction direction_of(double radians) {
    const auto quarters = int64_t(radians / kQuarterTurn + std::copysign(0.5, radians));
    const double x = radians - double(quarters) * kQuarterTurn;
    const double xx = x * x;
    // Taylor series, whose error within an eighth of a turn is below 1e-12.
    double sin = 1;
    double cos = 1;
    for (const double n : {12.0, 10.0, 8.0, 6.0, 4.0, 2.0}) {
        sin = 1 - sin * (xx * (1 / (n * (n + 1))));
        cos = 1 - cos * (xx * (1 / (n * (n - 1))));
    }
    sin *= x;
    const std::array cycle{cos, -sin, -cos, sin};
    return {cycle[size_t(quarters) % 4], cycle[size_t(quarters + 3) % 4]};
}

Overlap::Overlap(std::span<const Body> bodies, double gap, Arena &arena)
    : bodies_(bodies), gap_(gap + kClearance), placed_(arena.take<Placed>(bodies.size())),
      pushes_(arena.take<Push>(bodies.size())), is_held_(arena.take<bool>(bodies.size(), false)),
      listed_at_(arena.take<Point>(bodies.size(), {1e30, 0})),
      neighbours_(arena, bodies.size() * bodies.size() / 2) {
    for (const Body &body : bodies) skin_ += body.radius / 4 / double(bodies.size());
}

Overlap::Placed Overlap::place(size_t body, std::span<const double, kVariables> at) const {
    return {{at[kX], at[kY]},
            direction_of(at[kArc] / bodies_[body].lever),
            bodies_[body].half_w,
            bodies_[body].half_h};
}

void Overlap::list_neighbours() {
    neighbours_.clear();
    for (size_t i = 0; i < bodies_.size(); ++i) {
        const Point centre = listed_at_[i] = placed_[i].centre;
        for (size_t j = 0; j < i; ++j) {
            // Along the best of four edges, two bodies are at least 1 / sqrt(2) of their distance apart.
            const double reach = bodies_[i].radius + bodies_[j].radius + 1.5 * gap_ + skin_;
            if (square(centre.x - listed_at_[j].x) + square(centre.y - listed_at_[j].y) < square(reach))
                neighbours_.push({uint16_t(j), uint16_t(i)});
        }
    }
    work_ += int64_t(bodies_.size() * bodies_.size() / 8);
}

inline double Overlap::through_walls(const Placed &body, Push &push) const {
    const double cos = std::abs(body.axis.cos);
    const double sin = std::abs(body.axis.sin);
    const double cos_change = -sign_of(body.axis.cos) * body.axis.sin;
    const double sin_change = sign_of(body.axis.sin) * body.axis.cos;
    double total = 0;
    push = {};
    const auto add = [&](double centre, double half_room, Direction along, Direction change,
                         double &by_centre) {
        // A long body may reach through both walls.
        for (const double side : {sign_of(centre), -sign_of(centre)}) {
            const Corners corners(side * centre - half_room, body.half_w * along.cos,
                                  body.half_h * along.sin);
            if (corners.first == 0) return;
            total += corners.overlap();
            by_centre += side * corners.by_centre();
            push.turn += corners.by_angle(body.half_w * change.cos, body.half_h * change.sin);
        }
    };
    add(body.centre.x, half_room_.x, {cos, sin}, {cos_change, sin_change}, push.x);
    add(body.centre.y, half_room_.y, {sin, cos}, {sin_change, cos_change}, push.y);
    return total;
}

inline double Overlap::between(const Placed &a, const Placed &b, Push &on_a, Push &on_b) const {
    const Point apart{b.centre.x - a.centre.x, b.centre.y - a.centre.y};
    const Direction relative{a.axis.cos * b.axis.cos + a.axis.sin * b.axis.sin,
                             a.axis.cos * b.axis.sin - a.axis.sin * b.axis.cos};
    const double cos = std::abs(relative.cos);
    const double sin = std::abs(relative.sin);
    // By edge: a's two normals, then b's. Edge ^ 1 is the one at right angles.
    const std::array<Point, 4> normals{{{a.axis.cos, a.axis.sin},
                                        {-a.axis.sin, a.axis.cos},
                                        {b.axis.cos, b.axis.sin},
                                        {-b.axis.sin, b.axis.cos}}};
    const std::array halves{a.half_w, a.half_h, b.half_w, b.half_h};
    const std::array reaches_w{b.half_w * cos, b.half_w * sin, a.half_w * cos, a.half_w * sin};
    const std::array reaches_h{b.half_h * sin, b.half_h * cos, a.half_h * sin, a.half_h * cos};
    std::array<double, 4> distances{};
    std::array<double, 4> depths{};
    double least = HUGE_VAL;
    for (size_t edge = 0; edge < 4; ++edge) {
        distances[edge] = apart.x * normals[edge].x + apart.y * normals[edge].y;
        depths[edge] = halves[edge] + gap_ - std::abs(distances[edge]);
        least = std::min(least, depths[edge] + reaches_w[edge] + reaches_h[edge]);
    }
    if (least <= 0) return 0;

    size_t best = 0;
    least = HUGE_VAL;
    for (size_t edge = 0; edge < 4; ++edge) {
        const double overlap = Corners(depths[edge], reaches_w[edge], reaches_h[edge]).overlap();
        best = overlap < least ? edge : best;
        least = std::min(least, overlap);
    }
    const Corners corners(depths[best], reaches_w[best], reaches_h[best]);
    const double by_distance = -sign_of(distances[best]) * corners.by_centre();
    const std::array changes{-sign_of(relative.cos) * relative.sin, sign_of(relative.sin) * relative.cos};
    const double by_relative =
        corners.by_angle(halves[~best & 2] * changes[best & 1], halves[(~best & 2) + 1] * changes[~best & 1]);
    // Turning the edge's owner also turns the normal.
    const double by_normal = by_distance * (apart.y * normals[best].x - apart.x * normals[best].y);
    const double on_owner_b = by_normal * double(best >> 1);
    const Point force{by_distance * normals[best].x, by_distance * normals[best].y};
    on_a = {on_a.x - force.x, on_a.y - force.y, on_a.turn - by_relative + (by_normal - on_owner_b)};
    on_b = {on_b.x + force.x, on_b.y + force.y, on_b.turn + by_relative + on_owner_b};
    return least;
}

double Overlap::evaluate(std::span<const double> at, std::span<double> gradient) {
    double total = 0;
    double moved = 0;
    for (size_t i = 0; i < bodies_.size(); ++i) {
        placed_[i] = place(i, at.subspan(kVariables * i).first<kVariables>());
        const Point centre = placed_[i].centre;
        moved = std::max(moved, square(centre.x - listed_at_[i].x) + square(centre.y - listed_at_[i].y));
    }
    if (moved > square(skin_ / 2)) list_neighbours();
    for (size_t i = 0; i < bodies_.size(); ++i) total += through_walls(placed_[i], pushes_[i]);
    for (const auto [a, b] : neighbours_) total += between(placed_[a], placed_[b], pushes_[a], pushes_[b]);
    for (size_t i = 0; i < bodies_.size(); ++i) {
        gradient[kVariables * i + kX] = pushes_[i].x;
        gradient[kVariables * i + kY] = pushes_[i].y;
        gradient[kVariables * i + kArc] = is_held_[i] ? 0 : pushes_[i].turn / bodies_[i].lever;
    }
    work_ += int64_t(5 * bodies_.size() + neighbours_.size()) + 10;
    return total;
}

double Overlap::of_one(size_t body, std::span<const double, kVariables> at, double enough) {
    const Placed placed = place(body, at);
    Push unused{};
    double total = through_walls(placed, unused);
    for (size_t i = 0; i < bodies_.size() && total < enough; ++i) {
        const Point other = placed_[i].centre;
        const double reach = bodies_[i].radius + bodies_[body].radius + 1.5 * gap_;
        if (i != body &&
            square(other.x - placed.centre.x) + square(other.y - placed.centre.y) < square(reach))
            total += between(placed, placed_[i], unused, unused);
    }
    work_ += int64_t(bodies_.size() / 4) + 6;
    return total;
}

} // namespace snug::detail::tilt
