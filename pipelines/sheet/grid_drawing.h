#pragma once

#include "imaging/image.h"

#include <map>

namespace snug::tool {

// Drawing one cell walks through all shapes of the file. So the whole grid is drawn once at each size, and
// the cells are cut from that, as long as they lie on its whole pixels and it is not too large.
class GridDrawing {
  public:
    GridDrawing(Redraw whole, Size size) : redraw_(std::move(whole)), size_(size) {}

    // As Redraw.
    Image draw(Rect part, Size to);

  private:
    Redraw redraw_;
    Size size_;
    std::map<std::pair<int64_t, int64_t>, Image> drawn_; // by size
    int64_t held_pixels_ = 0;
};

} // namespace snug::tool
