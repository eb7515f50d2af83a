#pragma once

#include "base/geometry.h"

#include <algorithm>
#include <bit>

namespace snug::detail {

// A rectangle of one layer of a texture, by its edges. The right and the bottom edge are no part of it.
struct Box {
    int32_t left, top, right, bottom;

    static Box at(int32_t x, int32_t y, Size size) { return {x, y, x + size.w, y + size.h}; }

    Size size() const { return {right - left, bottom - top}; }
    Box grown(int32_t by) const { return {left - by, top - by, right + by, bottom + by}; }
    bool is_empty() const { return (right <= left) | (bottom <= top); }
    // Without branches, since the outcomes are hard to predict.
    bool contains(const Box &other) const {
        return ((other.left - left) | (other.top - top) | (right - other.right) | (bottom - other.bottom)) >=
               0;
    }
    bool overlaps(const Box &other) const {
        return ((left - other.right) & (top - other.bottom) & (other.left - right) & (other.top - bottom)) <
               0;
    }
};

inline Box intersection(const Box &a, const Box &b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
            std::min(a.bottom, b.bottom)};
}

inline Box bounds(const Box &a, const Box &b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

// In 16ths, and linear between the powers of two.
inline int32_t rough_log2(int64_t value) { return (std::bit_cast<int32_t>(float(value)) >> 19) - 127 * 16; }

struct Place {
    Box box;
    uint8_t layer;
};

} // namespace snug::detail
