#include "pack/search/mutator.h"

#include "base/integer.h"
#include "pack/search/widths.h"

namespace snug::detail {
namespace {

FillWeights greedy_weights() {
    return {.by_height = 32,
            .by_width = uint8_t(tuning.by_width),
            .by_area = uint8_t(tuning.by_area),
            .urgency = uint16_t(tuning.urgency),
            .flatness = uint16_t(tuning.flatness)};
}

constexpr size_t kMinForGapFilling = 9;

int32_t long_side(const Kind &kind) { return std::max(kind.size.w, kind.size.h); }

// A gap filler leaves long slivers between bars that lie and bars that stand.
bool is_all_bars(const Pool &pool) {
    if (pool.item_count > kMaxLargeItems) return false;
    int64_t squares = 0;
    for (const Kind &kind : pool.kinds) squares += int64_t{long_side(kind)} * long_side(kind) * kind.count;
    return pool.item_area < squares / 256 * tuning.thin_items;
}

} // namespace

bool Mutator::suits(Style style) const {
    return style == Style::kMaxRectsOnly
               ? pool_.item_count <= std::max(size_t(tuning.max_rects_items), kMinForGapFilling) ||
                     is_all_bars(pool_)
               : pool_.item_count >= kMinForGapFilling;
}

SNUG_COLD void Mutator::make_opening(Genome &genome) {
    const bool has_bars = is_all_bars(pool_), few = has_bars || pool_.item_count <= size_t(tuning.few_items);
    genome.traits = {.style = few ? Style::kMaxRectsOnly : Style::kGreedy, .weights = greedy_weights()};
    genome.large_items.clear();
    choose_large_items(genome, pool_, few ? 0 : usual_large_side(1));
    if (has_bars) sort_large_items(genome, pool_, LargeItemOrder::kHeight, arena_);
    if (seeks_smallest()) genome.traits.width = opening_width(pool_, goal_.rules);
    // With so many kinds, whole rows can be of one height, and the skyline stays flat and short.
    if (pool_.kinds.size() > kMaxDemands) genome.traits.weights.by_width = genome.traits.weights.by_area = 0;
}

SNUG_COLD void Mutator::make_random(Genome &genome, Style style, int64_t max_area) {
    genome.traits = {.style = style, .is_transposed = random_.one_in(2), .weights = greedy_weights()};
    genome.large_items.clear();
    int32_t length = usual_large_side(
        seeks_smallest() ? random_.between(std::min(2, tuning.large_rounds), tuning.large_rounds) : 1);
    rescale(length, 1, INT32_MAX);
    choose_large_items(genome, pool_, style == Style::kMaxRectsOnly ? 0 : length);
    pick_width(genome, max_area);
    reorder_large_items(genome);
    mutate_weights(genome);
}

// Long enough to be awkward both for the box and among the other items. A few giants hide the next tier of
// awkward items, so each further round asks again without those found so far.
int32_t Mutator::usual_large_side(int rounds) const {
    int64_t length = INT32_MAX;
    for (int round = 0; round < rounds; ++round) {
        int64_t loose_area = 0;
        int64_t loose_count = 0;
        for (const Kind &kind : pool_.kinds) {
            const int64_t count = long_side(kind) < length ? kind.count : 0;
            loose_area += area(kind.size) * count;
            loose_count += count;
        }
        if (loose_count == 0) break;
        const int64_t mean_side = floor_sqrt(loose_area / loose_count);
        // An item that one page misses can still go on the next, so fewer need the care.
        length =
            std::min(length, seeks_smallest()
                                 ? std::max(floor_sqrt(loose_area) *
                                                (round == 0 ? tuning.large_by_box : tuning.next_by_box) / 256,
                                            mean_side * tuning.large_by_mean / 16)
                                 : std::max(floor_sqrt(area(goal_.box)) / 6, mean_side * 15 / 4));
    }
    return int32_t(length);
}

void Mutator::mutate(Genome &genome, int64_t max_area, bool large_items_fit) {
    if (genome.traits.style == Style::kMaxRectsOnly) return mutate_large_items(genome, max_area);
    if (random_.with_odds(tuning.threshold_odds / (large_items_fit ? 1 : 8))) {
        int32_t length = std::min(genome.traits.large_side, std::max(pool_.longest.w, pool_.longest.h));
        rescale(length, 1, INT32_MAX);
        choose_large_items(genome, pool_, length);
    } else if (!large_items_fit || !random_.with_odds(goal_.has_free_width() ? tuning.weights_odds : 128)) {
        mutate_large_items(genome, max_area);
    } else {
        mutate_weights(genome);
        if (random_.one_in(2)) mutate_width(genome, max_area);
    }
}

void Mutator::mutate_large_items(Genome &genome, int64_t max_area) {
    const int32_t width_odds =
        genome.traits.style == Style::kMaxRectsOnly ? tuning.max_rects_width_odds : tuning.width_odds;
    // At a fixed width, that move can only transpose the trial.
    if (genome.large_items.empty() ||
        (seeks_smallest() && random_.with_odds(goal_.has_free_width() ? width_odds : 32)))
        return mutate_width(genome, max_area);
    if (random_.with_odds(tuning.rule_odds)) return pick_rule(genome);
    if (!seeks_smallest()) genome.traits.first_miss = UINT32_MAX; // there, most large items are meant to miss
    shake_large_items(genome, pool_, random_);
}

void Mutator::reorder_large_items(Genome &genome) {
    sort_large_items(genome, pool_,
                     random_.with_odds(tuning.area_order_odds)
                         ? LargeItemOrder::kArea
                         : LargeItemOrder(random_.below(kLargeItemOrders)),
                     arena_);
    pick_rule(genome);
}

void Mutator::pick_rule(Genome &genome) {
    genome.traits.rule =
        random_.with_odds(tuning.top_left_odds) ? FitRule::kTopLeft : FitRule(random_.below(3));
    genome.traits.cuts =
        random_.with_odds(tuning.cuts_odds / (genome.traits.style == Style::kMaxRectsOnly ? 1 : 2));
}

void Mutator::pick_width(Genome &genome, int64_t max_area) {
    if (!seeks_smallest()) return;
    const bool is_transposed = genome.traits.is_transposed = random_.with_odds(tuning.transpose_odds);
    const PageRules::Range range =
        goal_.rules.transposed(is_transposed).box_widths(max_area, pool_.transposed(is_transposed));
    genome.traits.width = random_width(pool_, range, is_transposed, random_);
}

void Mutator::scan_width(Genome &genome, int64_t max_area, bool is_transposed) {
    genome.traits.is_transposed = is_transposed;
    PageRules::Range range =
        goal_.rules.transposed(is_transposed).box_widths(max_area, pool_.transposed(is_transposed));
    range.high -= int32_t(int64_t{range.high - range.low} * tuning.scan_squareness / 257);
    genome.traits.width = random_width(pool_, range, is_transposed, random_);
}

void Mutator::mutate_width(Genome &genome, int64_t max_area) {
    if (random_.with_odds(tuning.new_width_odds)) {
        pick_width(genome, max_area);
        // An order that was tuned to the old width is often worse here than a sorted one.
        if (random_.with_odds(tuning.reorder_odds)) reorder_large_items(genome);
        return;
    }
    const int32_t span = std::max(goal_.rules.multiple, genome.traits.width >> random_.between(3, 9));
    genome.traits.width =
        std::clamp(genome.traits.width + random_.between(-span, span), 1, 2 * SNUG_MAX_SIDE);
}

SNUG_COLD void Mutator::mutate_weights(Genome &genome) {
    FillWeights &weights = genome.traits.weights;
    switch (random_.below(8)) {
    case 0: weights.by_width = uint8_t(64 >> random_.below(7)); break;
    case 1: weights.by_area = uint8_t(255 >> random_.below(9)); break;
    case 2: weights.noise = random_.one_in(2) ? uint8_t{0} : uint8_t(64 >> random_.below(5)); break;
    case 3: weights.whole_rows = !random_.one_in(3); break;
    case 4:
    case 5: rescale(weights.flatness, 0, 1024); break;
    default: rescale(weights.urgency, 1, 1024);
    }
}

// By a factor between a half and two.
template <class T> void Mutator::rescale(T &value, int low, int high) {
    const int64_t factor = random_.between(16, 32);
    const int64_t scaled = random_.one_in(2) ? value * factor / 16 + 1 : int64_t{value} * 16 / factor;
    value = T(std::clamp<int64_t>(scaled, low, high));
}

} // namespace snug::detail
