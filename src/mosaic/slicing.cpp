#include "mosaic/slicing.h"

namespace snug::detail::mosaic {

void measure(std::span<Slice> tree, double gap) {
    for (uint32_t i = 0; i < tree.size(); ++i) {
        Slice &node = tree[i];
        if (node.cut == Cut::kLeaf) {
            node.first = i;
            continue;
        }
        const Slice &one = tree[first_child(tree, i)];
        const Slice &two = tree[i - 1];
        node.first = one.first;
        if (node.cut == Cut::kBeside) {
            node.aspect = one.aspect + two.aspect;
            node.offset = one.offset + two.offset + gap;
        } else {
            const double share = two.aspect / (one.aspect + two.aspect); // of the height, for `one`
            node.aspect = one.aspect * share;
            node.offset = one.offset * share + two.offset * (1 - share) - gap * node.aspect;
        }
    }
}

void find_least_sizes(std::span<const Slice> tree, int32_t gap, std::span<Size> least) {
    for (size_t i = 0; i < tree.size(); ++i) {
        least[i] = {1, 1};
        if (tree[i].cut == Cut::kLeaf) continue;
        const bool is_stacked = tree[i].cut == Cut::kStacked;
        const Size one = transposed(least[first_child(tree, i)], is_stacked);
        const Size two = transposed(least[i - 1], is_stacked);
        least[i] = transposed(Size{std::min(one.w + gap + two.w, SNUG_MAX_SIDE + 1), std::max(one.h, two.h)},
                              is_stacked);
    }
}

} // namespace snug::detail::mosaic
