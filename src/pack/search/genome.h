// A plan less its box, which follows from the width and from the area to beat; and the edits to its
// list of large items.
#pragma once

#include "base/random.h"
#include "pack/fill/trial.h"

namespace snug::detail {

enum class Style : uint8_t {
    kMaxRectsOnly, // every item chooses its place: for a few items
    kGreedy,
};

struct Genome {
    Genome(Arena &arena, const Pool &pool) : large_items(arena, std::min(pool.item_count, kMaxLargeItems)) {}

    void copy_from(const Genome &other) {
        traits = other.traits;
        large_items.clear();
        large_items.append(other.large_items.span());
    }

    struct Traits {
        Style style = Style::kGreedy;
        bool is_transposed = false;
        FitRule rule = FitRule::kTopLeft;
        bool cuts = false;
        int32_t width = 0;
        int32_t large_side = 0;           // items with a side this long count as large
        uint32_t first_miss = UINT32_MAX; // the first large item that found no room when it was tried
        int32_t heat = tuning.heat * 3 /
                       16; // how much worse a change may be and still be kept, in 256ths of a typical item
        FillWeights weights{};
    };
    Traits traits;
    List<LargeItem> large_items;
};

enum class LargeItemOrder : uint8_t { kArea, kLongSide, kHeight, kWidth, kPerimeter };
constexpr size_t kLargeItemOrders = 5;

// Lists as large the items with a side of at least `length`. Those that stay keep their order, and new
// ones follow by falling area.
void choose_large_items(Genome &genome, const Pool &pool, int32_t length);
void sort_large_items(Genome &genome, const Pool &pool, LargeItemOrder order, Arena &arena);
// Moves, swaps or turns a large item. There must be one.
void shake_large_items(Genome &genome, const Pool &pool, Random &random);

} // namespace snug::detail
