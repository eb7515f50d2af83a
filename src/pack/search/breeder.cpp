// The odds and the weights here were chosen by coordinate search over sprite, glyph and icon sets. The
// optimum is flat: halving or doubling any one of them moves the mean waste by a few percent of itself.
#include "pack/search/breeder.h"

#include "base/integer.h"
#include "pack/search/widths.h"

namespace snug::detail {
namespace {

constexpr Taste kGreedyTaste{
    .by_height = 16, .by_width = 2, .by_area = 2, .urgency = 64, .flatness = 32, .scarcity = 24};
// A beam sees the consequences of a move for itself, so it needs less of a push towards hard items.
constexpr Taste kBeamTaste{
    .by_height = 16, .by_width = 8, .by_area = 64, .urgency = 16, .flatness = 32, .scarcity = 12};

constexpr size_t kMostSkeletonOnly = 200;
constexpr size_t kLeastForGapFilling = 9;

int32_t long_side(const Kind &kind) { return std::max(kind.size.w, kind.size.h); }

} // namespace

bool Breeder::suits(Style style) const {
    return style == Style::kSkeletonOnly ? pool_.item_count <= kMostSkeletonOnly
                                         : pool_.item_count >= kLeastForGapFilling;
}

void Breeder::make_opening(Genome &genome) {
    const bool few = pool_.item_count <= kFewItems;
    genome.traits = {.style = few ? Style::kSkeletonOnly : Style::kGreedy, .taste = kGreedyTaste};
    genome.bones.clear();
    choose_bones(genome, pool_, few ? 0 : usual_bone_length(1));
    genome.traits.width = opening_width(pool_);
    // With so many kinds, whole rows can be of one height, and the skyline stays flat and short.
    if (pool_.kinds.size() > kMostStocks) genome.traits.taste.by_width = genome.traits.taste.by_area = 0;
}

void Breeder::make_random(Genome &genome, Style style, int64_t max_area) {
    genome.traits = {.transposed = random_.one_in(2)};
    genome.bones.clear();
    restyle(genome, style);
    pick_width(genome, max_area);
    restart_skeleton(genome);
    mutate_taste(genome);
}

void Breeder::restyle(Genome &genome, Style style) {
    Genome::Traits &traits = genome.traits;
    traits.style = style;
    traits.taste = style == Style::kBeam ? kBeamTaste : kGreedyTaste;
    traits.beam_items = 64U << random_.below(4);
    int32_t length = usual_bone_length(seeks_smallest() ? random_.between(2, 6) : 1);
    rescale(length, 1, INT32_MAX);
    // A beam can place large items itself, but not a few giants that decide the whole layout.
    if (style == Style::kBeam && pool_.grain() >= 10 && random_.one_in(2)) length = INT32_MAX;
    choose_bones(genome, pool_, style == Style::kSkeletonOnly ? 0 : length);
}

// Long enough to be awkward both for the box and among the other items. A few giants hide the next tier of
// awkward items, so each further round asks again without those found so far.
int32_t Breeder::usual_bone_length(int rounds) const {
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

bool Breeder::promote_missed(Genome &genome, const Attempt &attempt) {
    const auto missed = std::ranges::find_if(attempt.left, [](uint16_t left) { return left > 0; });
    if (missed == attempt.left.end() || genome.bones.full()) return false;
    const Kind &kind = pool_.kinds[size_t(missed - attempt.left.begin())];
    int64_t loose_area = pool_.item_area;
    for (const Bone &bone : genome.bones) loose_area -= area(pool_.kinds[bone.kind].size);
    const int64_t mean_area =
        loose_area / int64_t(std::max<size_t>(pool_.item_count - genome.bones.size(), 1));
    const bool stands_out = area(kind.size) > std::max(4 * mean_area, loose_area / 400);
    if (!stands_out || long_side(kind) >= genome.traits.bone_length) return false;
    choose_bones(genome, pool_, long_side(kind) * 3 / 4);
    return true;
}

void Breeder::mutate(Genome &genome, int64_t max_area, bool skeleton_fits) {
    if (genome.traits.style == Style::kSkeletonOnly) return mutate_skeleton(genome, max_area);
    if (random_.one_in(skeleton_fits ? 8 : 64)) {
        int32_t length = std::min(genome.traits.bone_length, std::max(pool_.longest.w, pool_.longest.h));
        rescale(length, 1, INT32_MAX);
        choose_bones(genome, pool_, length);
    } else if (!skeleton_fits || random_.one_in(2)) {
        mutate_skeleton(genome, max_area);
    } else {
        mutate_taste(genome);
        if (random_.one_in(2)) mutate_width(genome, max_area);
    }
}

void Breeder::mutate_skeleton(Genome &genome, int64_t max_area) {
    if (genome.bones.empty() || (seeks_smallest() && random_.one_in(3)))
        return mutate_width(genome, max_area);
    if (random_.one_in(16)) return pick_rule(genome);
    if (random_.one_in(32)) return sort_bones(genome, pool_, BoneOrder(random_.below(kBoneOrders)), arena_);
    if (!seeks_smallest()) genome.traits.first_miss = UINT32_MAX; // there, most bones are meant to miss
    shake_bones(genome, pool_, random_);
}

void Breeder::restart_skeleton(Genome &genome) {
    sort_bones(genome, pool_, random_.one_in(4) ? BoneOrder::kArea : BoneOrder(random_.below(kBoneOrders)),
               arena_);
    pick_rule(genome);
}

void Breeder::pick_rule(Genome &genome) {
    genome.traits.rule = random_.one_in(4) ? FitRule::kTopLeft : FitRule(random_.below(3));
    genome.traits.cuts = random_.one_in(genome.traits.style == Style::kSkeletonOnly ? 4 : 8);
}

void Breeder::pick_width(Genome &genome, int64_t max_area) {
    if (!seeks_smallest()) return;
    const bool transposed = genome.traits.transposed = random_.one_in(2);
    const PageRules::Range range =
        goal_.rules.transposed(transposed).box_widths(max_area, pool_.transposed(transposed));
    genome.traits.width = random_width(pool_, range, transposed, random_);
}

void Breeder::mutate_width(Genome &genome, int64_t max_area) {
    if (random_.one_in(3)) {
        pick_width(genome, max_area);
        // An order that was tuned to the old width is often worse here than a sorted one.
        if (random_.one_in(2)) restart_skeleton(genome);
        return;
    }
    const int32_t span = std::max(goal_.rules.multiple, genome.traits.width >> random_.between(3, 9));
    genome.traits.width =
        std::clamp(genome.traits.width + random_.between(-span, span), 1, 2 * SNUG_MAX_SIDE);
}

void Breeder::mutate_taste(Genome &genome) {
    Taste &taste = genome.traits.taste;
    switch (random_.below(10)) {
    case 0: taste.by_width = uint8_t(32 >> random_.below(7)); break;
    case 1: taste.by_area = uint8_t(128 >> random_.below(9)); break;
    case 2: taste.noise = random_.one_in(2) ? uint8_t{0} : uint8_t(64 >> random_.below(5)); break;
    case 3: rescale(taste.scarcity, 0, 128); break;
    case 4: taste.whole_rows = !random_.one_in(3); break;
    case 5: rescale(genome.traits.beam_items, 16, kMostStocks); break;
    case 6:
    case 7: rescale(taste.flatness, 0, 1024); break;
    default: rescale(taste.urgency, 1, 1024);
    }
}

// By a factor between a half and two.
template <class T> void Breeder::rescale(T &value, int low, int high) {
    const int64_t factor = random_.between(16, 32);
    const int64_t scaled = random_.one_in(2) ? value * factor / 16 + 1 : int64_t{value} * 16 / factor;
    value = T(std::clamp<int64_t>(scaled, low, high));
}

} // namespace snug::detail
