// Finds free cells by their corners, so that a freed cell can meet its neighbours.
#pragma once

#include "atlas/node.h"

namespace snug::detail {

// A corner is 1 for the right side plus 2 for the bottom.
class Corners {
  public:
    explicit Corners(const snug_allocator &allocator) : slots_(allocator) {}

    [[nodiscard]] bool reset(size_t most_cells);

    void insert(const Node *nodes, NodeId cell);
    // The cell must still have the rectangle that it was inserted with.
    void erase(const Node *nodes, NodeId cell);
    // The free cell whose corner `theirs` lies on `cell`'s corner `ours`.
    NodeId find(const Node *nodes, NodeId cell, uint32_t ours, uint32_t theirs) const;

  private:
    size_t home(uint64_t key) const;
    size_t after(size_t slot) const { return (slot + 1) & (slots_.size() - 1); }

    Buffer<uint32_t> slots_; // a cell's number times 4 plus its corner; 0 if empty
};

} // namespace snug::detail
