// The odds and the weights here were chosen by coordinate search over sprite, glyph and icon sets. The
// optimum is flat: halving or doubling any one of them moves the mean waste by a few percent of itself.
#include "pack/search/mutator.h"

#include "base/integer.h"
#include "pack/search/widths.h"

namespace snug::detail {
namespace {

constexpr FillWeights kGreedyWeights{
    .by_height = 16, .by_width = 2, .by_area = 2, .urgency = 64, .flatness = 32, .scarcity = 24};
// A beam sees the consequences of a move for itself, so it needs less of a push towards hard items.
constexpr FillWeights kBeamWeights{
    .by_height = 16, .by_width = 8, .by_area = 64, .urgency = 16, .flatness = 32, .scarcity = 12};

constexpr size_t kMaxMaxRectsItems = 200;
constexpr size_t kMinForGapFilling = 9;

int32_t long_side(const Kind &kind) { return std::max(kind.size.w, kind.size.h); }

} // namespace

bool Mutator::suits(Style style) const {
    return style == Style::kMaxRectsOnly ? pool_.item_count <= kMaxMaxRectsItems
                                         : pool_.item_count >= kMinForGapFilling;
}

void Mutator::make_opening(Genome &genome) {
    const bool few = pool_.item_count <= kFewItems;
    genome.traits = {.style = few ? Style::kMaxRectsOnly : Style::kGreedy, .weights = kGreedyWeights};
    genome.large_items.clear();
    choose_large_items(genome, pool_, few ? 0 : usual_large_side(1));
    genome.traits.width = opening_width(pool_);
    // With so many kinds, whole rows can be of one height, and the skyline stays flat and short.
    if (pool_.kinds.size() > kMaxDemands) genome.traits.weights.by_width = genome.traits.weights.by_area = 0;
}

void Mutator::make_random(Genome &genome, Style style, int64_t max_area) {
    genome.traits = {.is_transposed = random_.one_in(2)};
    genome.large_items.clear();
    restyle(genome, style);
    pick_width(genome, max_area);
    reorder_large_items(genome);
    mutate_weights(genome);
}

void Mutator::restyle(Genome &genome, Style style) {
    Genome::Traits &traits = genome.traits;
    traits.style = style;
    traits.weights = style == Style::kBeam ? kBeamWeights : kGreedyWeights;
    traits.beam_items = 64U << random_.below(4);
    int32_t length = usual_large_side(seeks_smallest() ? random_.between(2, 6) : 1);
    rescale(length, 1, INT32_MAX);
    // A beam can place large items itself, but not a few giants that decide the whole layout.
    if (style == Style::kBeam && pool_.grain() >= 10 && random_.one_in(2)) length = INT32_MAX;
    choose_large_items(genome, pool_, style == Style::kMaxRectsOnly ? 0 : length);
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
        length = std::min(length, seeks_smallest()
                                      ? std::max(floor_sqrt(loose_area) / 12, mean_side * 9 / 4)
                                      : std::max(floor_sqrt(area(goal_.box)) / 6, mean_side * 15 / 4));
    }
    return int32_t(length);
}

bool Mutator::promote_missed(Genome &genome, const Attempt &attempt) {
    const auto missed = std::ranges::find_if(attempt.left, [](uint16_t left) { return left > 0; });
    if (missed == attempt.left.end() || genome.large_items.full()) return false;
    const Kind &kind = pool_.kinds[size_t(missed - attempt.left.begin())];
    int64_t loose_area = pool_.item_area;
    for (const LargeItem &large_item : genome.large_items)
        loose_area -= area(pool_.kinds[large_item.kind].size);
    const int64_t mean_area =
        loose_area / int64_t(std::max<size_t>(pool_.item_count - genome.large_items.size(), 1));
    const bool stands_out = area(kind.size) > std::max(4 * mean_area, loose_area / 400);
    if (!stands_out || long_side(kind) >= genome.traits.large_side) return false;
    choose_large_items(genome, pool_, long_side(kind) * 3 / 4);
    return true;
}

void Mutator::mutate(Genome &genome, int64_t max_area, bool large_items_fit) {
    if (genome.traits.style == Style::kMaxRectsOnly) return mutate_large_items(genome, max_area);
    if (random_.one_in(large_items_fit ? 8 : 64)) {
        int32_t length = std::min(genome.traits.large_side, std::max(pool_.longest.w, pool_.longest.h));
        rescale(length, 1, INT32_MAX);
        choose_large_items(genome, pool_, length);
    } else if (!large_items_fit || random_.one_in(2)) {
        mutate_large_items(genome, max_area);
    } else {
        mutate_weights(genome);
        if (random_.one_in(2)) mutate_width(genome, max_area);
    }
}

void Mutator::mutate_large_items(Genome &genome, int64_t max_area) {
    if (genome.large_items.empty() || (seeks_smallest() && random_.one_in(3)))
        return mutate_width(genome, max_area);
    if (random_.one_in(16)) return pick_rule(genome);
    if (random_.one_in(32))
        return sort_large_items(genome, pool_, LargeItemOrder(random_.below(kLargeItemOrders)), arena_);
    if (!seeks_smallest()) genome.traits.first_miss = UINT32_MAX; // there, most large items are meant to miss
    shake_large_items(genome, pool_, random_);
}

void Mutator::reorder_large_items(Genome &genome) {
    sort_large_items(
        genome, pool_,
        random_.one_in(4) ? LargeItemOrder::kArea : LargeItemOrder(random_.below(kLargeItemOrders)), arena_);
    pick_rule(genome);
}

void Mutator::pick_rule(Genome &genome) {
    genome.traits.rule = random_.one_in(4) ? FitRule::kTopLeft : FitRule(random_.below(3));
    genome.traits.cuts = random_.one_in(genome.traits.style == Style::kMaxRectsOnly ? 4 : 8);
}

void Mutator::pick_width(Genome &genome, int64_t max_area) {
    if (!seeks_smallest()) return;
    const bool is_transposed = genome.traits.is_transposed = random_.one_in(2);
    const PageRules::Range range =
        goal_.rules.transposed(is_transposed).box_widths(max_area, pool_.transposed(is_transposed));
    genome.traits.width = random_width(pool_, range, is_transposed, random_);
}

void Mutator::mutate_width(Genome &genome, int64_t max_area) {
    if (random_.one_in(3)) {
        pick_width(genome, max_area);
        // An order that was tuned to the old width is often worse here than a sorted one.
        if (random_.one_in(2)) reorder_large_items(genome);
        return;
    }
    const int32_t span = std::max(goal_.rules.multiple, genome.traits.width >> random_.between(3, 9));
    genome.traits.width =
        std::clamp(genome.traits.width + random_.between(-span, span), 1, 2 * SNUG_MAX_SIDE);
}

void Mutator::mutate_weights(Genome &genome) {
    FillWeights &weights = genome.traits.weights;
    switch (random_.below(10)) {
    case 0: weights.by_width = uint8_t(32 >> random_.below(7)); break;
    case 1: weights.by_area = uint8_t(128 >> random_.below(9)); break;
    case 2: weights.noise = random_.one_in(2) ? uint8_t{0} : uint8_t(64 >> random_.below(5)); break;
    case 3: rescale(weights.scarcity, 0, 128); break;
    case 4: weights.whole_rows = !random_.one_in(3); break;
    case 5: rescale(genome.traits.beam_items, 16, kMaxDemands); break;
    case 6:
    case 7: rescale(weights.flatness, 0, 1024); break;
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
