// The rectangles that one frame uploads.
#pragma once

#include "base/buffer.h"
#include "space/box.h"

namespace snug::detail {

class DirtyRects {
  public:
    explicit DirtyRects(const snug_allocator &allocator) : uploads_(allocator), merged_(allocator) {}

    // Must succeed before each `add`.
    [[nodiscard]] bool reserve_one();
    void add(Rect rect, uint8_t layer) {
        uploads_[count_++] = {Box::at(rect.x, rect.y, {rect.w, rect.h}), layer};
    }
    void clear() { count_ = 0; }

    // Few that cover them all. An upload call is taken to cost as much as so many pixels.
    std::span<const snug_dirty_rect> merge(int64_t call_cost);

  private:
    int64_t cover(std::span<Place> uploads, int64_t call_cost);

    Buffer<Place> uploads_;
    Buffer<snug_dirty_rect> merged_;
    size_t count_ = 0, merged_count_ = 0;
};

} // namespace snug::detail
