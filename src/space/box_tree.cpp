#include "space/box_tree.h"

namespace snug::detail {

bool BoxTree::reserve(size_t id_end) {
    constexpr size_t kIdsPerLeaf = 8, kIdsPerBranch = 16;
    return slots_.grow_to(id_end) &&
           leaves_.reserve(std::max(id_end / kIdsPerLeaf, leaves_.count()) + 2 * kMostNewNodes) &&
           branches_.reserve(std::max(id_end / kIdsPerBranch + SNUG_MAX_LAYERS, branches_.count()) +
                             2 * kMostNewNodes);
}

void BoxTree::reset(Size texture, int32_t layers) {
    leaves_.clear();
    branches_.clear();
    root_shift_ = 15 + int(std::bit_width(uint32_t(std::max({texture.w, texture.h, 2}) - 1)));
    for (int32_t layer = 0; layer < layers; ++layer) add_branch(0);
}

uint32_t BoxTree::add_branch(uint32_t parent) {
    const uint32_t id = branches_.take();
    Branch &branch = branches_[id];
    branch.parent = parent;
    branch.children = {};
    for (size_t i = 0; i < 4; ++i) branch.bounds.clear(i);
    return id;
}

uint32_t BoxTree::add_leaf(uint32_t parent) {
    const uint32_t id = leaves_.take();
    Leaf &leaf = leaves_[id];
    leaf.parent = parent;
    leaf.used = 0;
    for (size_t i = 0; i < kLeafSize; ++i) leaf.boxes.clear(i);
    return id + kLeafBit;
}

void BoxTree::insert(uint32_t id, const Place &place) {
    insert_below(root_of(place.layer), root_shift_, id, place.box);
}

// The id's bits follow the centre's, so that even boxes with one centre can be parted.
// NOLINTNEXTLINE(misc-no-recursion)
void BoxTree::insert_below(uint32_t branch_id, int shift, uint32_t id, const Box &box) {
    const uint32_t path_x = uint32_t(box.left + box.right) / 2 << 16 | (id & 0xffff);
    const uint32_t path_y = uint32_t(box.top + box.bottom) / 2 << 16 | id >> 16;
    for (;; --shift) {
        Branch &branch = branches_[branch_id];
        const uint32_t quadrant = (path_x >> shift & 1) | (path_y >> shift & 1) << 1;
        branch.bounds.include(quadrant, box);
        uint32_t &child = branch.children[quadrant];
        if (child == 0) child = add_leaf(4 * branch_id + quadrant);
        if (child >= kLeafBit) {
            const uint32_t leaf_id = child - kLeafBit;
            Leaf &leaf = leaves_[leaf_id];
            if (const auto slot = uint32_t(std::countr_one(leaf.used)); slot < kLeafSize) {
                leaf.used |= 1U << slot;
                leaf.boxes.set(slot, box);
                leaf.ids[slot] = id;
                slots_[id] = leaf_id * kLeafSize + slot;
                return;
            }
            child = add_branch(leaf.parent);
            for (size_t i = 0; i < kLeafSize; ++i)
                insert_below(child, shift - 1, leaf.ids[i], leaf.boxes.get(i));
            leaves_.give_back(leaf_id);
        }
        branch_id = child;
    }
}

void BoxTree::erase(uint32_t id) {
    const uint32_t leaf_id = slots_[id] / kLeafSize, slot = slots_[id] % kLeafSize;
    Leaf &leaf = leaves_[leaf_id];
    const Box box = leaf.boxes.get(slot);
    const uint32_t parent = leaf.parent;
    const bool was_inside = branches_[parent / 4].bounds.get(parent % 4).contains(box.grown(1));
    leaf.boxes.clear(slot);
    leaf.used &= ~(1U << slot);
    if (was_inside) return;
    tighten_bounds(parent, leaf.boxes.bounds_of_all(), leaf.used == 0);
    if (leaf.used == 0) leaves_.give_back(leaf_id);
}

// Also drops the branches that are left empty.
void BoxTree::tighten_bounds(uint32_t parent, Box bounds, bool is_empty) {
    while (parent != 0) {
        const uint32_t branch_id = parent / 4, quadrant = parent % 4;
        Branch &branch = branches_[branch_id];
        if (!is_empty && bounds.contains(branch.bounds.get(quadrant))) return;
        branch.bounds.set(quadrant, bounds);
        if (is_empty) branch.children[quadrant] = 0;
        bounds = branch.bounds.bounds_of_all();
        parent = branch.parent;
        is_empty = is_empty && branch.children == std::array<uint32_t, 4>{};
        if (is_empty && parent != 0) branches_.give_back(branch_id);
    }
}

} // namespace snug::detail
