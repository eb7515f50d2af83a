// Along each of many lines through a row of pixels, the spans that lie inside are measured exactly.
#include "pipelines/font/union_coverage.h"

#include <cmath>

namespace snug::tool::font {
namespace {

// An outline's points lie on 64ths of a pixel, so with as many lines its level edges come out exact.
constexpr int kLinesPerPixel = 64;
// Most glyphs have no overlap, and a look at a few lines tells.
constexpr int kLinesPerPixelToLook = 8;

double line_height(int32_t top, int32_t line, int lines_per_pixel) {
    return top - (line + 0.5) / lines_per_pixel;
}

// Without an overlap, the winding number is 0 or else always the same.
bool has_overlap(const Shape &shape, int32_t top, int32_t rows) {
    std::vector<Crossing> crossings;
    int inside = 0;
    for (int32_t line = 0; line < rows * kLinesPerPixelToLook; ++line) {
        shape.find_crossings(line_height(top, line, kLinesPerPixelToLook), crossings);
        int winding = 0;
        for (size_t i = 0; i + 1 < crossings.size(); ++i) {
            winding += crossings[i].direction;
            if (winding == 0 || crossings[i].x == crossings[i + 1].x) continue;
            if (inside != 0 && winding != inside) return true;
            inside = winding;
        }
    }
    return false;
}

// `steps[i]` is how much more of pixel i is covered than of the one before.
void add_span_end(double x, double sign, std::vector<double> &steps) {
    x = std::clamp(x, 0.0, double(steps.size() - 2));
    const auto pixel = size_t(x);
    const double share = x - double(pixel);
    steps[pixel] += sign * (1 - share);
    steps[pixel + 1] += sign * share;
}

} // namespace

void redraw_if_contours_overlap(std::vector<Edge> edges, FT_GlyphSlotRec &slot) {
    if (edges.empty()) return;
    const Shape shape(std::move(edges));
    const FT_Bitmap &bitmap = slot.bitmap;
    if (!has_overlap(shape, slot.bitmap_top, int32_t(bitmap.rows))) return;

    std::vector<Crossing> crossings;
    std::vector<double> steps(bitmap.width + 2);
    for (int32_t y = 0; y < int32_t(bitmap.rows); ++y) {
        std::ranges::fill(steps, 0);
        for (int32_t line = 0; line < kLinesPerPixel; ++line) {
            shape.find_crossings(line_height(slot.bitmap_top - y, line, kLinesPerPixel), crossings);
            int winding = 0;
            for (const auto [x, direction] : crossings) {
                const bool enters = winding == 0;
                winding += direction;
                if (enters || winding == 0) add_span_end(x - slot.bitmap_left, enters ? 1 : -1, steps);
            }
        }
        uint8_t *row = bitmap.buffer + ptrdiff_t{y} * bitmap.pitch;
        double covered = 0;
        for (size_t x = 0; x < bitmap.width; ++x) {
            covered += steps[x];
            row[x] = uint8_t(std::lround(std::clamp(covered / kLinesPerPixel, 0.0, 1.0) * 255));
        }
    }
}

} // namespace snug::tool::font
