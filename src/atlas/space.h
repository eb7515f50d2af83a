// The texture's space, as a tree of rows and stacks for each layer, in one array of nodes.
#pragma once

#include "atlas/bins.h"

namespace snug::detail {

class Space {
  public:
    explicit Space(const snug_allocator &allocator) : storage_(allocator) {}

    // Nodes enough for any state with so many items.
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
    void release(NodeId item);

    Node &operator[](NodeId id) { return nodes_[id]; }
    const Node &operator[](NodeId id) const { return nodes_[id]; }
    NodeId id_end() const { return id_end_; }

  private:
    static constexpr size_t kNodesPerTake = 4;
    static constexpr size_t kMaxNodes = size_t{1} << 27;

    bool add_nodes(size_t total);
    NodeId new_node();
    void recycle(NodeId id);
    NodeId nest(NodeId id);
    template <bool kInRow> NodeId cut(NodeId free_leaf, int32_t length);
    NodeId take_with_care(NodeId free_leaf, Size size);
    template <bool kInRow> bool join_siblings(NodeId id);
    void release_further(NodeId id);
    NodeId split(NodeId id, Size size);

    Buffer<Node> storage_;
    Node *nodes_ = nullptr;
    NodeId id_end_ = 1; // no later node has been used
    NodeId first_spare_ = kNoNode;
    size_t spare_count_ = 0;
    Size size_{};
    int32_t layers_ = 0;
    Bins bins_;
};

} // namespace snug::detail

#include "atlas/space_inline.h"
