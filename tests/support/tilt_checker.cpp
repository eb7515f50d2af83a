#include "support/tilt_checker.h"

#include <array>
#include <complex>
#include <numbers>

namespace snug::test {
namespace {

using Point = std::complex<double>;
using Quad = std::array<Point, 4>;

Quad corners_of(Size size, Pose pose) {
    // Quarter turns must be exact, since upright items may touch.
    const Point turn = pose.angle == 90 ? Point{0, 1} : std::polar(1.0, pose.angle * std::numbers::pi / 180);
    const double w = size.w / 2.0;
    const double h = size.h / 2.0;
    Quad corners{{{-w, -h}, {w, -h}, {w, h}, {-w, h}}};
    for (Point &corner : corners) corner = corner * turn + Point{pose.cx, pose.cy};
    return corners;
}

// Positive on the inner side of a quad's edge.
double side_of(Point point, Point from, Point to) { return (std::conj(to - from) * (point - from)).imag(); }

// Cuts `a` down to what is strictly inside each edge of `b`.
bool share_area(const Quad &a, const Quad &b) {
    std::vector<Point> shape(a.begin(), a.end());
    for (size_t edge = 0; edge < 4; ++edge) {
        std::vector<Point> kept;
        for (size_t i = 0; i < shape.size(); ++i) {
            const Point next = shape[(i + 1) % shape.size()];
            const double here = side_of(shape[i], b[edge], b[(edge + 1) % 4]);
            const double there = side_of(next, b[edge], b[(edge + 1) % 4]);
            if (here > 0) kept.push_back(shape[i]);
            if ((here > 0) != (there > 0))
                kept.push_back(shape[i] + (next - shape[i]) * here / (here - there));
        }
        shape = kept;
    }
    return !shape.empty();
}

bool has_corner_within(double gap, const Quad &a, const Quad &b) {
    for (const Point corner : a) {
        for (size_t edge = 0; edge < 4; ++edge) {
            const Point along = b[(edge + 1) % 4] - b[edge];
            const Point local = (corner - b[edge]) * std::conj(along) / std::abs(along);
            const double beyond = std::max({-local.real(), local.real() - std::abs(along), 0.0});
            if (std::hypot(beyond, local.imag()) < gap) return true;
        }
    }
    return false;
}

std::string tilted_page_fault(const TiltLayout &layout, const PackOptions &options) {
    const auto [w, h] = layout.page();
    if (w > options.max_width || h > options.max_height) return "the page is over the limit";
    if ((options.width != 0 && w != options.width) || (options.height != 0 && h != options.height))
        return "the page is not of the fixed size";
    for (const int32_t side : {w, h})
        if (side % options.multiple != 0 || (options.power_of_two && (side & (side - 1)) != 0))
            return "the page has a side that is not rounded";
    if (options.square && w != h) return "the page is not square";
    // An upright item may excuse a long page; the other checker knows when.
    const bool is_upright =
        std::ranges::all_of(layout, [](Pose pose) { return pose.angle == 0 || pose.angle == 90; });
    const bool has_aspect_limit = options.max_aspect > 0 && options.width == 0 && options.height == 0;
    if (has_aspect_limit && !is_upright && std::max(w, h) > options.max_aspect * std::min(w, h))
        return "the page is too long";
    if (layout.lower_bound_area() > int64_t{w} * h) return "the lower bound is above the layout";
    return layout.proved_optimal() == (layout.lower_bound_area() == int64_t{w} * h)
               ? ""
               : "proved_optimal disagrees with the bound";
}

} // namespace

std::string fault_in(std::span<const Pose> poses, std::span<const Size> sizes, Size page,
                     const PackOptions &options) {
    std::vector<Quad> quads;
    const auto is_inside = [&](Point point) {
        return point.real() >= options.border && point.real() <= page.w - options.border &&
               point.imag() >= options.border && point.imag() <= page.h - options.border;
    };
    for (size_t i = 0; i < sizes.size(); ++i) {
        if (sizes[i].w == 0 || sizes[i].h == 0) continue;
        const std::string item = "item " + std::to_string(i);
        if (!(poses[i].angle > -90 && poses[i].angle <= 90)) return item + " has an angle out of range";
        const Quad quad = corners_of(sizes[i], poses[i]);
        if (!std::ranges::all_of(quad, is_inside)) return item + " is outside the page";
        for (const Quad &other : quads) {
            if (share_area(quad, other)) return item + " overlaps another";
            if (has_corner_within(options.gap, quad, other) || has_corner_within(options.gap, other, quad))
                return item + " is closer to another than the gap";
        }
        quads.push_back(quad);
    }
    return {};
}

std::string fault_in(const TiltLayout &layout, std::span<const Size> sizes, const PackOptions &options) {
    if (!layout) return layout.error_text();
    if (layout.size() != sizes.size()) return "poses are missing";
    double covered = 0;
    for (const Size size : sizes) covered += double(size.w) * size.h;
    if (std::abs(layout.waste() - (1 - covered / layout.page().w / layout.page().h)) > 1e-9)
        return "the waste is wrong";
    const std::string fault = tilted_page_fault(layout, options);
    return fault.empty() ? fault_in(std::span(layout.begin(), layout.end()), sizes, layout.page(), options)
                         : fault;
}

} // namespace snug::test
