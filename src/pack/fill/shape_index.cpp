#include "pack/fill/shape_index.h"

#include "base/integer.h"
#include "base/random.h"
#include "base/sort.h"

#include <bit>

namespace snug::detail {
namespace {

void set_bit(uint64_t *mask, size_t bit) { mask[bit / 64] |= uint64_t{1} << (bit % 64); }

// Fills `shapes` in falling order of hardness.
void rank_shapes(std::span<Shape> shapes, const Pool &pool, std::span<const Demand> demands,
                 bool is_transposed, const FillWeights &weights, Arena &arena) {
    const Arena::Scope scope(arena);
    List<Keyed> order(arena, shapes.size());
    const std::span<ShapeId> first_seen = arena.take<ShapeId>(demands.size(), kNoShape);
    if (arena.failed()) return;
    for (uint32_t i = 0; i < demands.size(); ++i) {
        const Kind &kind = pool.kinds[demands[i].kind];
        const auto luck = int64_t(scramble(weights.seed + demands[i].kind) & 255) * weights.noise;
        for (uint32_t turned = 0; turned <= uint32_t(kind.turnable); ++turned) {
            const int64_t plain =
                hardness(transposed(kind.size, is_transposed != (turned != 0)), pool.typical_side, weights);
            order.push({uint64_t(plain + (plain * luck >> 16)), 2 * i + turned});
        }
    }
    sort_falling(order.span(), arena);
    for (size_t i = 0; i < shapes.size(); ++i) {
        const auto id = ShapeId(i);
        const auto demand = uint16_t(order[i].index / 2);
        const bool turned = order[i].index % 2 != 0;
        const Size size = transposed(pool.kinds[demands[demand].kind].size, is_transposed != turned);
        shapes[i] = {size, int64_t(order[i].key) * weights.urgency / 256, demand, id, turned};
        if (const ShapeId twin = first_seen[demand]; twin != kNoShape) {
            shapes[i].twin = twin;
            shapes[twin].twin = id;
            // Either way round it rids the pool of the same item.
            shapes[i].reward = (shapes[i].reward + shapes[twin].reward) / 2;
        }
        first_seen[demand] = id;
    }
}

} // namespace

int64_t hardness(Size size, int32_t typical_side, const FillWeights &weights) {
    const int64_t weighted = int64_t{size.h} * weights.by_height + int64_t{size.w} * weights.by_width;
    if (weights.by_area == 0) return weighted;
    return weighted + std::min(area(size) * weights.by_area / typical_side, int64_t{1} << 32);
}

bool Axis::build(std::span<const Shape> shapes, int32_t Size::*side, size_t words, Arena &arena) {
    words_ = words;
    lengths_ = arena.take<int32_t>(shapes.size() + 1);
    classes_ = arena.take<uint16_t>(shapes.size());
    nexts_ = arena.take<ShapeId>(shapes.size());
    firsts_ = arena.take<ShapeId>(shapes.size() + 1);
    size_t count = 1;
    {
        const Arena::Scope scope(arena);
        const std::span<Keyed> order = arena.take<Keyed>(shapes.size());
        if (arena.failed()) return false;
        for (uint32_t i = 0; i < shapes.size(); ++i) order[i] = {uint64_t(shapes[i].size.*side), i};
        sort_falling(order, arena);
        lengths_[0] = 0;
        firsts_[0] = kNoShape;
        for (size_t i = order.size(); i-- > 0;) {
            const auto shape = ShapeId(order[i].index);
            const bool same = int32_t(order[i].key) == lengths_[count - 1];
            nexts_[shape] = same ? firsts_[count - 1] : kNoShape;
            count += size_t(!same);
            lengths_[count - 1] = int32_t(order[i].key);
            firsts_[count - 1] = shape;
            classes_[shape] = uint16_t(count - 1);
        }
    }
    lengths_ = lengths_.first(count);
    firsts_ = firsts_.first(count);
    longest_ = lengths_.back();
    masks_ = arena.take<uint64_t>(count * words, 0);
    build_lookup(arena);
    if (arena.failed()) return false;
    for (size_t i = 0; i < shapes.size(); ++i) set_bit(&masks_[classes_[i] * words], i);
    for (size_t i = words; i < masks_.size(); ++i) masks_[i] |= masks_[i - words];
    return true;
}

void Axis::build_lookup(Arena &arena) {
    const size_t affordable = 256 + 8 * lengths_.size();
    lookup_shift_ = int(std::bit_width(size_t(longest_) / affordable));
    lookup_ = arena.take<uint16_t>(size_t(longest_ >> lookup_shift_) + 1);
    if (arena.failed()) return;
    size_t slot = 0;
    for (size_t next = 1; next < lengths_.size(); ++next)
        for (; int32_t(slot << lookup_shift_) < lengths_[next] && slot < lookup_.size(); ++slot)
            lookup_[slot] = uint16_t(next - 1);
    for (; slot < lookup_.size(); ++slot) lookup_[slot] = uint16_t(lengths_.size() - 1);
}

bool ShapeIndex::build(const Pool &pool, std::span<const Demand> from, bool is_transposed,
                       const FillWeights &with, Arena &arena) {
    weights = with;
    demands = from;
    size_t count = 0;
    for (const Demand &demand : demands) count += pool.kinds[demand.kind].turnable ? 2U : 1U;
    words = ceil_div<size_t>(count, 64);
    shapes = arena.take<Shape>(count);
    lying = arena.take<uint64_t>(words, 0);
    if (arena.failed()) return false;
    rank_shapes(shapes, pool, demands, is_transposed, weights, arena);
    if (arena.failed() || !widths.build(shapes, &Size::w, words, arena) ||
        !heights.build(shapes, &Size::h, words, arena))
        return false;
    for (size_t i = 0; i < count; ++i)
        if (shapes[i].size.h <= shapes[shapes[i].twin].size.h) set_bit(lying.data(), i);
    return true;
}

} // namespace snug::detail
