#pragma once

#include <snugpack/snugpack.h>

namespace snug::detail {

using Size = snug_size;
using Rect = snug_rect;

constexpr int64_t area(Size size) { return int64_t{size.w} * size.h; }
constexpr int64_t area(Rect rect) { return int64_t{rect.w} * rect.h; }
constexpr Size transposed(Size size, bool flip = true) { return flip ? Size{size.h, size.w} : size; }
constexpr Rect transposed(Rect r, bool flip = true) { return flip ? Rect{r.y, r.x, r.h, r.w} : r; }
constexpr bool fits(Size item, Size room) { return item.w <= room.w && item.h <= room.h; }

} // namespace snug::detail
