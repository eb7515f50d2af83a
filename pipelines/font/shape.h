// A glyph's outline as straight edges, in pixels with y up.
#pragma once

#include "pipelines/font/handles.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace snug::tool::font {

struct Point {
    double x, y;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }
    double dot(Point other) const { return x * other.x + y * other.y; }
    double cross(Point other) const { return x * other.y - y * other.x; }
    Point unit() const { return *this * (1 / std::sqrt(dot(*this))); }
};

struct Edge {
    Point from, to;
    bool starts_smoothly = false, ends_smoothly = false; // the outline has no corner there
    bool has_inside_on_left = true;                      // known only for the edges of a boundary

    Point along() const { return to - from; }
    Point at(double t) const { return from + along() * t; }
    double left() const { return std::min(from.x, to.x); }
    double right() const { return std::max(from.x, to.x); }
    double bottom() const { return std::min(from.y, to.y); }
    double top() const { return std::max(from.y, to.y); }
};

struct Crossing {
    double x;
    int direction; // 1 for an edge that goes up, else -1
};

// No edge is empty, and none strays from its curve by more than a hundredth of a pixel.
std::vector<Edge> flatten(FT_Outline &outline);
// Likewise, to half of that, and from an outline in any unit.
std::vector<Edge> flatten_finely(FT_Outline &outline, double pixels_per_unit);

// Whether two directions differ by over 8 degrees.
bool is_corner(Point before, Point after);

// Filled by the non-zero rule.
class Shape {
  public:
    // There must be some edges.
    explicit Shape(std::vector<Edge> edges);

    // Sets `windings[i]` for `first` moved i pixels to the right. It is 0 outside the shape.
    void scan(Point first, std::vector<int> &windings) const;
    // Where the edges pass the height y, from the left.
    void find_crossings(double y, std::vector<Crossing> &crossings) const;

    // The parts of the edges that have the inside on just one side. Contours overlap in variable fonts and
    // in accented letters, and a buried edge must not show in a distance field. Nothing if the edges cross
    // each other absurdly often.
    std::optional<std::vector<Edge>> boundary() const;

  private:
    size_t row_of(double y) const;
    bool holds(Point point) const;
    void keep_if_dividing(Edge edge, std::vector<Edge> &kept) const;

    std::vector<Edge> edges_; // by their bottom
    double bottom_ = 0, rows_per_pixel_ = 1;
    std::vector<std::vector<uint32_t>> rows_; // the edges that reach into each horizontal band
};

} // namespace snug::tool::font
