#pragma once

#include "base/buffer.h"
#include "base/geometry.h"

namespace snug::detail {

using NodeId = uint32_t;
// Node 0 is a dummy, so that linking needs no test for the end of a list.
constexpr NodeId kNoNode = 0;

enum class NodeKind : uint8_t { kUnused, kFree, kItem, kParent };

// A rectangle of the texture. A parent's children lie side by side in a row, or one below the other in a
// stack, and cover it exactly.
struct Node {
    struct BinLinks {
        NodeId next, previous;
    };
    struct Item {
        uint32_t serial;
        uint16_t w, h; // of its pixels, which may be fewer than the leaf's
    };

    struct Children {
        uint32_t newest_serial;
        NodeId first;
    };

    uint16_t x, y, w, h;
    NodeId parent, previous, next;
    union {
        BinLinks in_bin; // of a free leaf
        Item item;
        Children children;
    };
    uint16_t bin;
    uint8_t layer;
    NodeKind kind : 2;
    bool in_row : 1;
    bool rotated : 1;

    // Of the last item that was put here. The union's members begin alike, so this serves parents too; and
    // nothing writes the dummy's first word, so there it is 0.
    uint32_t newest_serial() const { return item.serial; }
    Size size() const { return {w, h}; }
    Rect item_rect() const { return {x, y, item.w, item.h}; }
};

} // namespace snug::detail
