// The scans over free rectangles, in one version per instruction set. All give the same answers.
#pragma once

#include "pack/problem/model.h"

namespace snug::detail {

// Rectangles by their edges. Each column can be read kColumnSlack entries past `count`, and an entry there
// is kNoRect.
struct RectColumns {
    int32_t *left, *top, *right, *bottom;
    size_t count;
};

constexpr size_t kColumnSlack = 8;

struct Edges {
    int32_t left, top, right, bottom;
};

constexpr Edges kNoRect{1 << 29, 1 << 29, -1, -1}; // holds nothing and touches nothing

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
};

// Null if the CPU or the build lacks it.
const Kernels *kernels_for(snug_simd simd);

} // namespace snug::detail
