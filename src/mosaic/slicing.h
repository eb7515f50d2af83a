// A slicing tree in postfix form. The photos keep their aspects and the gaps their width, so a subtree's
// width is a linear function of its height: one pass up finds that function, and one pass down every photo's
// size.
//
// Only +, -, *, / and square roots are used on reals here. IEEE 754 fixes their results, so layouts are the
// same everywhere.
#pragma once

#include "base/arena.h"
#include "base/geometry.h"

namespace snug::detail::mosaic {

// What one search takes.
constexpr size_t kMaxPerPanel = 24;
constexpr size_t kMaxPanelNodes = 2 * kMaxPerPanel - 1;

enum class Cut : uint8_t { kLeaf, kBeside, kStacked };

// How few pixels a photo has; see size_limits.h.
enum class Smallness : uint8_t { kNone, kSmall, kTiny };

struct Slice {
    Cut cut;
    Smallness smallness; // of a leaf, among the others of its panel
    bool is_copy;        // likewise
    uint32_t photo;      // of a leaf
    uint32_t first;      // the subtree's first node
    double aspect, offset;

    static Slice leaf(uint32_t photo, Size size) {
        return {Cut::kLeaf, Smallness::kNone, false, photo, 0, double(size.w) / size.h, 0};
    }
    static Slice join(Cut cut) { return {cut, Smallness::kNone, false, 0, 0, 0, 0}; }

    bool is_small() const { return smallness != Smallness::kNone; }
    double width_at(double height) const { return aspect * height + offset; }
    double height_at(double width) const { return (width - offset) / aspect; }
};

struct Extent {
    double w, h;
};

inline size_t leaf_count(std::span<const Slice> tree) { return (tree.size() + 1) / 2; }

// The other child is the node just before the parent.
inline size_t first_child(std::span<const Slice> tree, size_t parent) { return tree[parent - 1].first - 1; }

// Brings all that is derived up to date.
void measure(std::span<Slice> tree, double gap);

// The largest block that the measured tree makes within `box`.
inline Extent block_within(const Slice &root, Extent box) {
    const double height = std::min(box.h, root.height_at(box.w));
    return {root.width_at(height), height};
}

// Per node of a measured tree, the size at which each of its photos has just one pixel.
void find_least_sizes(std::span<const Slice> tree, int32_t gap, std::span<Size> least);

} // namespace snug::detail::mosaic
