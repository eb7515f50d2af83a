// The function that the search minimises: the squared depths of all corners that reach through a wall, or
// through the edge that best parts two items. It is 0 just where the layout is valid.
#pragma once

#include "base/arena.h"
#include "base/geometry.h"

namespace snug::detail::tilt {

// Items are kept this much further apart than asked, in pixels, so that rounding cannot make them overlap.
constexpr double kClearance = 1.0 / 256;
// Below this, no corner is deeper than half the clearance.
constexpr double kValid = kClearance * kClearance / 4;

constexpr double kQuarterTurn = 1.5707963267948966;

struct Body {
    double half_w, half_h;
    double radius; // to a corner
    double lever;  // a turn by one radian counts as a move of this length
};

// What a body adds to the variables. They are all lengths, which keeps the function well scaled.
enum Variable : size_t { kX, kY, kArc, kVariables };

struct Direction {
    double cos, sin;
};
// The standard functions differ between libraries, and layouts must not.
Direction direction_of(double radians);

class Overlap {
  public:
    // Check the arena before using it.
    Overlap(std::span<const Body> bodies, double gap, Arena &arena);

    // The origin is at its centre.
    void set_room(Size room) { half_room_ = {room.w / 2.0 - kClearance, room.h / 2.0 - kClearance}; }

    // A body that is held has no gradient by its angle, and so keeps it.
    void hold_angle(size_t body, bool holds) { is_held_[body] = holds; }
    bool is_held(size_t body) const { return is_held_[body]; }

    double evaluate(std::span<const double> at, std::span<double> gradient);

    // The part that one body would have at this place, among the others as they were last evaluated. It may
    // stop counting at `enough`.
    double of_one(size_t body, std::span<const double, kVariables> place, double enough);

    int64_t work() const { return work_; }

  private:
    struct Point {
        double x, y;
    };
    struct Placed {
        Point centre;
        Direction axis;
        double half_w, half_h;
    };
    // The gradient by a body's centre and angle.
    struct Push {
        double x, y, turn;
    };
    struct Pair {
        uint16_t first, second;
    };

    Placed place(size_t body, std::span<const double, kVariables> at) const;
    void list_neighbours();
    double through_walls(const Placed &body, Push &push) const;
    double between(const Placed &a, const Placed &b, Push &on_a, Push &on_b) const;

    std::span<const Body> bodies_;
    double gap_;
    double skin_ = 0; // pairs are listed while they are this much too far apart to touch
    Point half_room_{};
    std::span<Placed> placed_;
    std::span<Push> pushes_;
    std::span<bool> is_held_;
    std::span<Point> listed_at_;
    List<Pair> neighbours_;
    int64_t work_ = 0;
};

} // namespace snug::detail::tilt
