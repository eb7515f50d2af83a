// Finds boxes by where they are. A quadtree files each under its centre, and each branch knows the bounds of
// what lies below each of its children. So a box is stored once however large it is, and the tree adapts to
// any mix of sizes without ever being rebuilt.
#pragma once

#include "base/id_pool.h"
#include "space/box_columns.h"

#include <bit>

namespace snug::detail {

class BoxTree {
  public:
    explicit BoxTree(const snug_allocator &allocator)
        : leaves_(allocator), branches_(allocator), slots_(allocator) {}

    // For ids below `id_end`, as they are usually spread, and in any case for two more insertions.
    [[nodiscard]] bool reserve(size_t id_end);
    // Needs `reserve` to have succeeded once.
    void reset(Size texture, int32_t layers);

    // Must be true before each `insert`.
    bool has_spare_nodes(size_t insertions = 1) const {
        return leaves_.has_spare(insertions * kMostNewNodes) &&
               branches_.has_spare(insertions * kMostNewNodes);
    }
    void insert(uint32_t id, const Place &place);
    void erase(uint32_t id);
    void swap_boxes(uint32_t a, uint32_t b) {
        std::swap(slots_[a], slots_[b]);
        for (const uint32_t id : {a, b}) leaves_[slots_[id] / kLeafSize].ids[slots_[id] % kLeafSize] = id;
    }
    Box box_of(uint32_t id) const {
        return leaves_[slots_[id] / kLeafSize].boxes.get(slots_[id] % kLeafSize);
    }

    // Calls visit(id, box) for each that overlaps the place, until that returns false. It must not change the
    // tree.
    template <class Visit> void for_each_in(const Place &place, Visit visit) const {
        std::array<uint32_t, 3 * kDeepest + 1> pending;
        size_t count = 0;
        for (uint32_t node = root_of(place.layer);; node = pending[--count]) {
            if (node < kLeafBit) {
                const Branch &branch = branches_[node];
                const uint32_t bits = branch.bounds.overlaps(place.box);
                for (uint32_t i = 0; i < 4; ++i) {
                    pending[count] = branch.children[i];
                    count += bits >> i & 1;
                }
            } else {
                const Leaf &leaf = leaves_[node - kLeafBit];
                for (uint32_t bits = leaf.boxes.overlaps(place.box); bits != 0; bits &= bits - 1)
                    if (const auto i = size_t(std::countr_zero(bits)); !visit(leaf.ids[i], leaf.boxes.get(i)))
                        return;
            }
            if (count == 0) return;
        }
    }

  private:
    static constexpr uint32_t kLeafSize = 32;
    static constexpr uint32_t kLeafBit = 1U << 31; // in a child's number
    static constexpr size_t kDeepest = 32;
    static constexpr size_t kMostNewNodes = kDeepest + 4;

    // A node's `parent` is its branch's number times 4, plus its quadrant; 0 for a root.
    struct Leaf {
        uint32_t parent;
        uint32_t used; // a bit for each slot
        BoxColumns<kLeafSize> boxes;
        std::array<uint32_t, kLeafSize> ids;
    };
    struct Branch {
        uint32_t parent;
        BoxColumns<4> bounds;
        std::array<uint32_t, 4> children; // 0: none
    };

    static uint32_t root_of(uint8_t layer) { return layer + 1U; }
    uint32_t add_branch(uint32_t parent);
    uint32_t add_leaf(uint32_t parent);
    void insert_below(uint32_t branch, int shift, uint32_t id, const Box &box);
    void tighten_bounds(uint32_t parent, Box bounds, bool is_empty);

    IdPool<Leaf> leaves_;
    IdPool<Branch> branches_;
    Buffer<uint32_t> slots_; // by id: its leaf's number times kLeafSize, plus its place there
    int root_shift_ = 0;
};

} // namespace snug::detail
