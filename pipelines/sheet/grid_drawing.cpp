#include "pipelines/sheet/grid_drawing.h"

#include "imaging/pixels.h"

namespace snug::tool {

Image GridDrawing::draw(Rect part, Size to) {
    constexpr int64_t kMaxHeldPixels = int64_t{1} << 26;
    // Each is still to be divided by the part's side.
    const int64_t x = int64_t{part.x} * to.w, w = int64_t{size_.w} * to.w;
    const int64_t y = int64_t{part.y} * to.h, h = int64_t{size_.h} * to.h;
    if (x % part.w != 0 || w % part.w != 0 || y % part.h != 0 || h % part.h != 0) return redraw_(part, to);

    const std::pair sides(w / part.w, h / part.h);
    if (!drawn_.contains(sides)) {
        if (sides.first > (kMaxHeldPixels - held_pixels_) / sides.second) return redraw_(part, to);
        held_pixels_ += sides.first * sides.second;
        drawn_[sides] = redraw_({0, 0, size_.w, size_.h}, {int32_t(sides.first), int32_t(sides.second)});
    }
    return cut_out(drawn_[sides], {int32_t(x / part.w), int32_t(y / part.h), to.w, to.h});
}

} // namespace snug::tool
