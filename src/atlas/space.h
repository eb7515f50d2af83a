// The texture's space, as trees of rows and stacks in one array of nodes.
//
// A fresh layer is one cell. A layout that came from elsewhere has no rows to follow, so there each item and
// each hole is a cell of its own, and a freed cell is joined with its neighbours by their shared corners.
// That misses neighbours that share no corner, so now and then all the holes are cut afresh.
#pragma once

#include "atlas/bins.h"
#include "atlas/corners.h"
#include "atlas/holes.h"

namespace snug::detail {

class Space {
  public:
    explicit Space(const snug_allocator &allocator)
        : storage_(allocator), corners_(allocator), hole_finder_(allocator) {}

    // Nodes enough for any state with so many items, on top of the cells.
    [[nodiscard]] bool reserve(size_t items);
    // Needs reserve(0) to have succeeded once.
    void reset(Size size, int32_t layers);

    // Must be true before each `take`.
    [[nodiscard]] bool has_spare_nodes() {
        return spare_count_ >= kNodesPerTake || add_nodes(2 * storage_.size());
    }
    NodeId find(Size size) { return bins_.find(nodes_, size); }
    // Cuts an item's leaf out of a free leaf that holds it. The caller fills in its pixels' size.
    NodeId take(NodeId free_leaf, Size size, uint32_t serial);
    // Returns the free leaf that its space became part of, except in a layer of several cells.
    NodeId release(NodeId item);
    // Two items exchange their leaves and keep their numbers.
    void swap_places(NodeId a, NodeId b);

    // Hides a free leaf from `find`, and shows it again. Nothing may be released meanwhile.
    void hide(NodeId free_leaf) { bins_.erase(nodes_, free_leaf); }
    void show(NodeId free_leaf) { bins_.insert(nodes_, free_leaf); }

    // One cell of a layout. A free one is kept whole; an item keeps its number.
    struct Tenant {
        NodeId id;
        Node node;
    };
    // Starts afresh from a layout whose ids are below `id_end`. SNUG_ERROR_CONTRADICTION if tenants overlap.
    snug_status rebuild(Size size, int32_t layers, std::span<const Tenant> tenants, NodeId id_end);

    Node &operator[](NodeId id) { return nodes_[id]; }
    const Node &operator[](NodeId id) const { return nodes_[id]; }
    NodeId id_end() const { return id_end_; }
    size_t capacity() const { return storage_.size(); }
    Size size() const { return size_; }
    int32_t layers() const { return layers_; }

    static constexpr size_t kNodesPerTake = 4;
    static constexpr size_t kMostNodes = size_t{1} << 27;

  private:
    bool add_nodes(size_t total);
    NodeId new_node();
    void recycle(NodeId id);
    NodeId nest(NodeId id);
    template <bool kInRow> NodeId cut(NodeId free_leaf, int32_t length);
    NodeId take_with_care(NodeId free_leaf, Size size);
    template <bool kInRow> NodeId join_siblings(NodeId id);
    NodeId release_further(NodeId id);
    NodeId split(NodeId id, Size size);

    NodeId add_cell(Rect rect, uint8_t layer);
    void open_cell(NodeId cell);
    void close_cell(NodeId cell);
    NodeId free_cell(NodeId cell);
    NodeId join_neighbours(NodeId cell);
    bool join_at(NodeId cell, uint32_t corner, bool sideways);
    void cut_holes_afresh();
    void drop_free_cell(NodeId cell);
    NodeId clear_layer(uint8_t layer);

    Buffer<Node> storage_;
    Node *nodes_ = nullptr;
    NodeId id_end_ = 1; // no later node has been used
    NodeId first_spare_ = kNoNode;
    size_t spare_count_ = 0;
    Size size_{};
    int32_t layers_ = 0;
    size_t cell_count_ = 0;  // after the last reset or rebuild
    size_t freed_cells_ = 0; // since the holes were last cut
    Corners corners_;
    HoleFinder hole_finder_;
    // For each layer that has several cells, how many are in use. 0 for a layer that is one cell.
    std::array<uint32_t, SNUG_MAX_LAYERS> busy_cells_{};
    Bins bins_;
};

} // namespace snug::detail

#include "atlas/space_inline.h"
