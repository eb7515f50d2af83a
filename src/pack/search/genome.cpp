#include "pack/search/genome.h"

#include "base/sort.h"

#include <array>

namespace snug::detail {

SNUG_COLD void choose_large_items(Genome &genome, const Pool &pool, int32_t length) {
    List<LargeItem> &large_items = genome.large_items;
    const auto long_side = [&](size_t kind) {
        return std::max(pool.kinds[kind].size.w, pool.kinds[kind].size.h);
    };
    const int32_t had_from = large_items.empty() ? INT32_MAX : genome.traits.large_side;
    const LargeItem *end = std::remove_if(large_items.begin(), large_items.end(), [&](LargeItem large_item) {
        return long_side(large_item.kind) < length;
    });
    large_items.truncate(size_t(end - large_items.begin()));
    genome.traits.large_side = length;
    for (size_t i = 0; i < std::min<size_t>(pool.kinds.size(), UINT16_MAX); ++i) {
        if (long_side(i) < length || long_side(i) >= had_from) continue;
        for (int copy = 0; copy < pool.kinds[i].count && !large_items.full(); ++copy)
            large_items.push({uint16_t(i), LargeItem::Pose::kEither});
    }
}

void sort_large_items(Genome &genome, const Pool &pool, LargeItemOrder order, Arena &arena) {
    const Arena::Scope scope(arena);
    const std::span<Keyed> keys = arena.take<Keyed>(genome.large_items.size());
    if (arena.failed()) return;
    for (size_t i = 0; i < keys.size(); ++i) {
        const uint16_t kind = genome.large_items[i].kind;
        const Size size = transposed(pool.kinds[kind].size, genome.traits.is_transposed);
        // Ties fall by area, as the kinds' numbers rise.
        const std::array<int32_t, kLargeItemOrders> measures{0, std::max(size.w, size.h), size.h, size.w,
                                                             size.w + size.h};
        keys[i] = {uint64_t(measures[size_t(order)]) << 16 | uint16_t(~kind), kind};
    }
    sort_falling(keys, arena);
    for (size_t i = 0; i < keys.size(); ++i)
        genome.large_items[i] = {uint16_t(keys[i].index), LargeItem::Pose::kEither};
}

void shake_large_items(Genome &genome, const Pool &pool, Random &random) {
    std::span<LargeItem> large_items = genome.large_items.span();
    // A miss is mended by giving that large item an earlier turn, or by changing what comes before it.
    if (const size_t miss = genome.traits.first_miss; miss < large_items.size()) {
        if (miss > 0 && random.with_odds(tuning.advance_odds)) {
            const auto missed = large_items.begin() + ptrdiff_t(miss);
            std::rotate(large_items.begin() + ptrdiff_t(random.below(miss)), missed, missed + 1);
            return;
        }
        if (!random.one_in(8)) large_items = large_items.first(std::min(large_items.size(), miss + 2));
    }
    // Early large items shape the layout, so they are picked more often.
    const auto pick = [&] {
        return random.below(random.one_in(2) ? large_items.size() : random.below(large_items.size()) + 1);
    };
    const size_t first = pick();
    if (pool.kinds[large_items[first].kind].turnable && random.with_odds(tuning.turn_odds)) {
        large_items[first].pose =
            LargeItem::Pose((uint32_t(large_items[first].pose) + 1 + random.below(2)) % 3);
        return;
    }
    size_t second = first;
    for (int tries = 0; tries < 4 && large_items[second].kind == large_items[first].kind; ++tries)
        second = random.one_in(2) ? pick() : std::min(first + 1 + random.below(4), large_items.size() - 1);
    const auto [low, high] = std::minmax(first, second);
    const std::span<LargeItem> between = large_items.subspan(low, high - low + 1);
    switch (random.below(4)) {
    case 0: std::rotate(between.begin(), between.begin() + 1, between.end()); break;
    case 1: std::rotate(between.begin(), between.end() - 1, between.end()); break;
    default: std::swap(between.front(), between.back());
    }
}

} // namespace snug::detail
