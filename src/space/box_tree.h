// Finds boxes by where they are: an R-tree (Guttman, 1984) for each layer of a texture. A box is stored once
// however large it is, and the tree adapts to any mix of sizes without ever being rebuilt. Nodes are wide,
// since comparing 32 boxes costs less than one branch that the CPU guesses wrong.
#pragma once

#include "base/id_pool.h"
#include "space/box_columns.h"

#include <bit>

namespace snug::detail {

class BoxTree {
  public:
    explicit BoxTree(const snug_allocator &allocator) : nodes_(allocator), slots_(allocator) {}

    // For ids below `id_end`, as they are usually spread, and in any case for two more insertions.
    [[nodiscard]] bool reserve(size_t id_end);
    // Needs `reserve` to have succeeded once.
    void reset(Size texture, int32_t layers);
    // Keeps the boxes.
    void grow(Size texture, int32_t layers);
    Size size() const { return size_; }
    int32_t layers() const { return layers_; }

    // Must be true before each `insert`.
    bool has_spare_nodes(size_t insertions = 1) const {
        return nodes_.has_spare(insertions * (kMaxLevels + 1));
    }
    void insert(uint32_t id, const Place &place);
    void erase(uint32_t id);
    void swap_boxes(uint32_t a, uint32_t b) {
        std::swap(slots_[a], slots_[b]);
        for (const uint32_t id : {a, b}) nodes_[slots_[id] / kNodeSize].ids[slots_[id] % kNodeSize] = id;
    }
    Place place_of(uint32_t id) const {
        const Node &leaf = nodes_[slots_[id] / kNodeSize];
        return {leaf.boxes.get(slots_[id] % kNodeSize), leaf.layer};
    }

    // Calls visit(id, box) for each that overlaps the place, until that returns false. It must not change the
    // tree.
    template <class Visit> void for_each_in(const Place &place, Visit visit) const {
        const BoxLanes box = BoxLanes::of(place.box);
        for_each_leaf_in(box, place.layer, [&](const Node &leaf) {
            for (uint32_t bits = leaf.boxes.overlaps(box); bits != 0; bits &= bits - 1)
                if (const auto i = size_t(std::countr_zero(bits)); !visit(leaf.ids[i], leaf.boxes.get(i)))
                    return false;
            return true;
        });
    }
    bool is_clear(const Place &place) const;
    bool is_empty(uint8_t layer) const { return roots_[layer] == 0; }
    // A clear place, stretched sideways and then up and down until it meets a box, by at most `reach`.
    Place widened(Place place, Size reach) const;

  private:
    static constexpr uint32_t kNodeSize = BoxColumns<>::kCount;
    static constexpr size_t kMaxLevels = 16; // each takes 16 times as many insertions as the one below

    // A slot's number is its node's times kNodeSize, plus its place there.
    struct Node {
        BoxColumns<> boxes;                  // above the leaves, the bounds of each child
        std::array<uint32_t, kNodeSize> ids; // of boxes, or of children
        uint32_t used;                       // a bit for each slot
        uint32_t parent_slot;                // 0 for a root
        uint8_t level;                       // 0 for a leaf
        uint8_t layer;
    };

    template <class Visit> void for_each_leaf_in(const BoxLanes &box, uint8_t layer, Visit visit) const {
        std::array<uint32_t, kMaxLevels * kNodeSize> pending;
        pending[0] = roots_[layer];
        for (auto count = size_t(!is_empty(layer)); count > 0;) {
            const Node &node = nodes_[pending[--count]];
            const bool is_leaf = node.level == 0;
            for (uint32_t bits = is_leaf ? 1 : node.boxes.overlaps(box); bits != 0; bits &= bits - 1) {
                const uint32_t child = node.ids[size_t(std::countr_zero(bits))];
                if (node.level > 1) {
                    pending[count++] = child;
                } else if (!visit(is_leaf ? node : nodes_[child])) {
                    return;
                }
            }
        }
    }

    template <bool kDown> Box stretched(const Place &place, int32_t reach) const;
    static uint32_t nearest_child(const Node &node, const Box &box);
    uint32_t add_node(uint8_t level, uint8_t layer);
    void put(uint32_t node_id, uint32_t id, const Box &box);
    void split(uint32_t node_id);

    IdPool<Node> nodes_;
    Buffer<uint32_t> slots_; // by id
    std::array<uint32_t, SNUG_MAX_LAYERS> roots_{};
    Size size_{};
    int32_t layers_ = 0;
};

} // namespace snug::detail
