#include "space/box_tree.h"

namespace snug::detail {
namespace {

// So that work along y reads as work along x.
template <bool kTransposed, class Edges> Edges edges_along(const Edges &edges) {
    return kTransposed ? Edges{edges.top, edges.left, edges.bottom, edges.right} : edges;
}

} // namespace

bool BoxTree::reserve(size_t id_end) {
    constexpr size_t kIdsPerNode = 12;
    return slots_.grow_to(id_end) &&
           nodes_.reserve(std::max(id_end / kIdsPerNode, nodes_.count()) + 2 * (kMaxLevels + 1));
}

void BoxTree::reset(Size texture, int32_t layers) {
    nodes_.clear();
    std::fill_n(roots_.begin(), layers_, 0U);
    grow(texture, layers);
}

void BoxTree::grow(Size texture, int32_t layers) {
    size_ = texture;
    layers_ = layers;
}

uint32_t BoxTree::add_node(uint8_t level, uint8_t layer) {
    const uint32_t id = nodes_.take();
    Node &node = nodes_[id];
    node.used = node.parent_slot = 0;
    node.level = level;
    node.layer = layer;
    for (size_t i = 0; i < kNodeSize; ++i) node.boxes.clear(i);
    return id;
}

// The child whose bounds the box reaches least far out of, or lies deepest in.
uint32_t BoxTree::nearest_child(const Node &node, const Box &box) {
    const BoxLanes lanes = BoxLanes::of(box);
    std::array<int16_t, kNodeSize> distances;
    Lanes least(int16_t{INT16_MAX});
    for (size_t i = 0; i < kNodeSize; i += 8) {
        const BoxLanes child = node.boxes.eight_from(i);
        const Lanes distance = max(max(child.left - lanes.left, lanes.right - child.right),
                                   max(child.top - lanes.top, lanes.bottom - child.bottom));
        distance.store(&distances[i]);
        least = min(least, distance);
    }
    least = Lanes(least.least());
    uint32_t bits = 0;
    for (size_t i = 0; i < kNodeSize; i += 16)
        bits |= equal(Lanes(&distances[i]), least).signs(equal(Lanes(&distances[i + 8]), least)) << i;
    return uint32_t(std::countr_zero(bits & node.used));
}

inline void BoxTree::put(uint32_t node_id, uint32_t id, const Box &box) {
    Node &node = nodes_[node_id];
    const auto i = uint32_t(std::countr_one(node.used));
    node.used |= 1U << i;
    node.boxes.set(i, box);
    node.ids[i] = id;
    (node.level == 0 ? slots_[id] : nodes_[id].parent_slot) = node_id * kNodeSize + i;
}

void BoxTree::insert(uint32_t id, const Place &place) {
    if (is_empty(place.layer)) roots_[place.layer] = add_node(0, place.layer);
    uint32_t node_id = roots_[place.layer];
    while (nodes_[node_id].level > 0) {
        Node &node = nodes_[node_id];
        const uint32_t i = nearest_child(node, place.box);
        if (!node.boxes.get(i).contains(place.box)) node.boxes.include(i, place.box);
        node_id = node.ids[i];
    }
    put(node_id, id, place.box);
    for (; nodes_[node_id].used == UINT32_MAX; node_id = nodes_[node_id].parent_slot / kNodeSize)
        split(node_id);
}

// In halves, across the longer side.
void BoxTree::split(uint32_t node_id) {
    Node &node = nodes_[node_id];
    const Box all = node.boxes.bounds_of_all();
    const bool is_wide = all.size().w >= all.size().h;
    std::array<int32_t, kNodeSize> order;
    for (uint32_t i = 0; i < kNodeSize; ++i) {
        const Box box = node.boxes.get(i);
        order[i] = (is_wide ? box.left + box.right : box.top + box.bottom) * int32_t{kNodeSize} + int32_t(i);
    }
    const uint32_t sibling = add_node(node.level, node.layer);
    for (uint32_t i = 0; i < kNodeSize; ++i) {
        if (std::ranges::count_if(order, [&](int32_t other) { return other < order[i]; }) <
            int{kNodeSize / 2})
            continue;
        put(sibling, node.ids[i], node.boxes.get(i));
        node.boxes.clear(i);
        node.used &= ~(1U << i);
    }
    if (node.parent_slot == 0)
        put(roots_[node.layer] = add_node(uint8_t(node.level + 1), node.layer), node_id, all);
    const uint32_t parent = node.parent_slot / kNodeSize;
    nodes_[parent].boxes.set(node.parent_slot % kNodeSize, node.boxes.bounds_of_all());
    put(parent, sibling, nodes_[sibling].boxes.bounds_of_all());
}

// It tightens the bounds above the box, and drops the nodes that are left empty.
void BoxTree::erase(uint32_t id) {
    uint32_t slot = slots_[id];
    const Box box = place_of(id).box.grown(1);
    for (bool is_gone = true; slot != 0;) {
        const uint32_t node_id = slot / kNodeSize;
        Node &node = nodes_[node_id];
        if (is_gone) {
            node.boxes.clear(slot % kNodeSize);
            node.used &= ~(1U << slot % kNodeSize);
        }
        slot = node.parent_slot;
        is_gone = node.used == 0;
        if (is_gone) {
            if (slot == 0) roots_[node.layer] = 0;
            nodes_.give_back(node_id);
        } else if (slot != 0) {
            BoxColumns<> &above = nodes_[slot / kNodeSize].boxes;
            if (above.get(slot % kNodeSize).contains(box)) return;
            above.set(slot % kNodeSize, node.boxes.bounds_of_all());
        }
    }
}

bool BoxTree::is_clear(const Place &place) const {
    const BoxLanes box = BoxLanes::of(place.box);
    bool is_clear = true;
    for_each_leaf_in(box, place.layer,
                     [&](const Node &leaf) { return is_clear = leaf.boxes.overlaps(box) == 0; });
    return is_clear;
}

template <bool kDown> inline Box BoxTree::stretched(const Place &place, int32_t reach) const {
    Box box = edges_along<kDown>(place.box);
    const Lanes middle(biased(box.left)), lowest(int16_t{INT16_MIN}), highest(int16_t{INT16_MAX});
    box.left = std::max(box.left - reach, 0);
    box.right = std::min(box.right + reach, kDown ? size_.h : size_.w);
    const BoxLanes corridor = BoxLanes::of(box);
    Lanes from = corridor.left, to = corridor.right;
    for_each_leaf_in(edges_along<kDown>(corridor), place.layer, [&](const Node &leaf) {
        for (size_t i = 0; i < kNodeSize; i += 8) {
            const BoxLanes boxes = edges_along<kDown>(leaf.boxes.eight_from(i));
            const Lanes is_in_line = (boxes.top < corridor.bottom) & (corridor.top < boxes.bottom);
            const Lanes is_after = is_in_line & (middle < boxes.right), is_before = is_in_line ^ is_after;
            from = max(from, min(boxes.right, is_before ^ lowest));
            to = min(to, max(boxes.left, is_after ^ highest));
        }
        return true;
    });
    return edges_along<kDown>(Box{unbiased(from.most()), box.top, unbiased(to.least()), box.bottom});
}

Place BoxTree::widened(Place place, Size reach) const {
    place.box = stretched<false>(place, reach.w);
    place.box = stretched<true>(place, reach.h);
    return place;
}

} // namespace snug::detail
