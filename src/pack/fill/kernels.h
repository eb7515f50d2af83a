// The scans over free rectangles, in one version per instruction set. All give the same answers.
#pragma once

#include "pack/problem/model.h"

namespace snug::detail {

struct Edges {
    int32_t left, top, right, bottom;
};

constexpr Edges kNoRect{1 << 29, 1 << 29, -1, -1}; // holds nothing and touches nothing
constexpr size_t kColumnSlack = 8;

// Rectangles by their edges. A kernel reads up to kColumnSlack entries past `count`, which must be kNoRect.
struct RectColumns {
    int32_t *left, *top, *right, *bottom;
    size_t count;

    Edges get(size_t i) const { return {left[i], top[i], right[i], bottom[i]}; }
    void set(size_t i, Edges edges) const {
        left[i] = edges.left;
        top[i] = edges.top;
        right[i] = edges.right;
        bottom[i] = edges.bottom;
    }
    // Without a branch, which would be hard to predict.
    void add_if(bool is_wanted, Edges edges) {
        set(count, edges);
        count += size_t(is_wanted);
    }
    void pad() const {
        std::fill_n(left + count, kColumnSlack, kNoRect.left);
        std::fill_n(top + count, kColumnSlack, kNoRect.top);
        std::fill_n(right + count, kColumnSlack, kNoRect.right);
        std::fill_n(bottom + count, kColumnSlack, kNoRect.bottom);
    }
};

enum class FitRule : uint8_t {
    kTopLeft,   // the item's far edge nearest the top, then the left
    kShortSide, // the least leftover on the tighter side, then on the other
    kSmallest,  // the least leftover on both sides together
};

struct Fit {
    int32_t cost = INT32_MAX; // INT32_MAX: nothing holds the item
    uint32_t index = 0;       // the first rectangle of that cost
};

struct Kernels {
    // Lengths shifted right by `shift` must be below 2^15.
    Fit (*best_fit)(const RectColumns &rects, Size item, FitRule rule, int shift);
    // Lists, in rising order, the rectangles that overlap `edges` or share a boundary point with it.
    size_t (*find_touching)(const RectColumns &rects, Edges edges, uint32_t *found);
    // Lists those of the first `count` that no other contains. None of those may equal another.
    size_t (*find_maximal)(const RectColumns &rects, size_t count, uint32_t *found);
};

// Null if the CPU or the build lacks it.
const Kernels *kernels_for(snug_simd simd);

} // namespace snug::detail
