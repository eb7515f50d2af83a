#include "pack/fill/moves.h"

namespace snug::detail {

// One direction of the space that is left beside or above an item.
struct Leftover {
    const Axis &axis;
    const ShapeId *firsts;
    uint32_t least_class;
    int32_t Size::*across;
};

namespace {

// In 256ths of a pixel: how much of a leftover's length stays empty even where small items abound.
constexpr int64_t kUsualMisfit = 64;
constexpr int64_t kMisfitAbovePartner = 32;

// The area that will likely stay empty in a sliver `length` long and `depth` across.
int64_t sliver_loss(const FillState &state, const Leftover &leftover, int32_t length, int32_t depth) {
    const Axis &axis = leftover.axis;
    const int32_t least = axis.length(leftover.least_class);
    if (length < least) return int64_t{length} * depth;
    uint32_t found = axis.class_within(length);
    const int64_t priced = int64_t{length} * axis.sliver_price(found);
    const ShapeId partner = leftover.firsts[found];
    if (partner != kNoShape && axis.length(found) == length) {
        const int64_t covered =
            int64_t{state.index().shapes[partner].size.*leftover.across} * state.count_of(partner);
        return (priced + kMisfitAbovePartner) * std::max<int64_t>(depth - covered, 0) >> 8;
    }
    int64_t misfit = kUsualMisfit;
    if (length < 2 * least) {
        for (int tries = 0; tries < 8 && leftover.firsts[found] == kNoShape; ++tries) --found;
        misfit = int64_t{length - axis.length(found)} << 8;
    }
    return std::max(priced, misfit) * depth >> 8;
}

} // namespace

struct MoveFinder::Site {
    const FillState &state;
    Gap gap;
    Size room;
    int32_t tall_wall, short_wall; // above the gap's floor
    bool tall_is_right;
    int64_t base_cost, step_cost;
    Leftover beside, above;
    size_t first_word;
};

int64_t MoveFinder::step_cost(const FillState &state) {
    const ShapeIndex &index = state.index();
    const Size size = index.shapes[state.first_in(state.alive(), state.alive())].size;
    return int64_t{size.w + size.h} * index.weights.flatness / 32;
}

std::span<const PricedMove> MoveFinder::find(const FillState &state, int64_t step_cost) {
    count_ = 0;
    least_cost_ = INT64_MAX;
    const int64_t best_reward = state.index().shapes[state.first_in(state.alive(), state.alive())].reward;
    Gap gap = state.next_gap();
    int64_t lost = 0;
    for (size_t raises = 0;; ++raises) {
        const int64_t base_cost = lost - step_cost * (gap.last - gap.first);
        // Giving the gap up is worth a look only if the best item above it could then still win.
        if (raises > 0 && base_cost - best_reward - step_cost >= least_cost_) break;
        find_in(state, gap, base_cost, step_cost);
        const Gap higher = state.raised(gap);
        if (raises == kMaxRaises || higher.floor <= gap.floor || higher.floor == state.totals().ceiling)
            break;
        lost += int64_t{state.width_of(gap)} * (higher.floor - gap.floor);
        gap = higher;
    }
    return {moves_.data(), count_};
}

void MoveFinder::find_in(const FillState &state, const Gap &gap, int64_t base_cost, int64_t step_cost) {
    const ShapeIndex &index = state.index();
    const FillState::Totals &totals = state.totals();
    const Size room{state.width_of(gap), totals.ceiling - gap.floor};
    const int32_t left = state.segments()[gap.first - 1].floor - gap.floor;
    const int32_t right = state.segments()[gap.last + 1].floor - gap.floor;

    const uint32_t width_class = index.widths.class_within(room.w);
    const uint64_t *narrow_enough = index.widths.up_to(width_class);
    const uint64_t *short_enough = index.heights.up_to(index.heights.class_within(room.h));
    const uint64_t *alive = state.alive();
    size_t first_word = 0;
    while (first_word < index.words &&
           (alive[first_word] & narrow_enough[first_word] & short_enough[first_word]) == 0)
        ++first_word;
    if (first_word == index.words) return;
    for (size_t i = first_word; i < index.words; ++i)
        untried_[i] = alive[i] & narrow_enough[i] & short_enough[i];

    const Site site{state,
                    gap,
                    room,
                    std::max(left, right),
                    std::min(left, right),
                    right > left,
                    base_cost,
                    step_cost,
                    {index.widths, state.first_of_width(), totals.narrowest_class, &Size::h},
                    {index.heights, state.first_of_height(), totals.shortest_class, &Size::w},
                    first_word};
    offer_first(site, 2, narrow_enough, index.widths.up_to(0));
    offer_length(site, index.widths, room.w);
    if (site.tall_wall < room.h) offer_length(site, index.heights, site.tall_wall);
    if (site.short_wall < std::min(room.h, site.tall_wall))
        offer_length(site, index.heights, site.short_wall);
    offer_length(site, index.heights, room.h);
}

void MoveFinder::offer_length(const Site &site, const Axis &axis, int32_t length) {
    if (length <= 0) return;
    const uint32_t found = axis.class_within(length);
    if (axis.length(found) != length) return;
    const ShapeId first = (&axis == &site.beside.axis ? site.beside : site.above).firsts[found];
    if (first == kNoShape) return;
    offer_first(site, 1, axis.up_to(found), axis.up_to(found - 1));
}

void MoveFinder::offer_first(const Site &site, int count, const uint64_t *within, const uint64_t *without) {
    for (size_t i = site.first_word, words = site.state.index().words; i < words; ++i) {
        for (uint64_t word = untried_[i] & within[i] & ~without[i]; word != 0; word &= word - 1) {
            const int bit = std::countr_zero(word);
            untried_[i] &= ~(uint64_t{1} << bit);
            offer(site, ShapeId(i * 64 + size_t(bit)));
            if (--count == 0) return;
        }
    }
}

void MoveFinder::offer(const Site &site, ShapeId id) {
    const Shape &shape = site.state.index().shapes[id];
    const int32_t spare_w = site.room.w - shape.size.w;
    const int32_t spare_h = site.room.h - shape.size.h;
    const bool meets_tall = shape.size.h == site.tall_wall;
    const bool meets_short = shape.size.h == site.short_wall;
    const bool at_short_wall = meets_short && !meets_tall;
    const int steps = spare_w == 0 ? -int(meets_tall) - int(meets_short) : 1 - int(meets_tall || meets_short);

    int64_t cost = site.base_cost + steps * site.step_cost - shape.reward;
    if (spare_w > 0) {
        const int32_t far_wall = at_short_wall ? site.tall_wall : site.short_wall;
        cost += sliver_loss(site.state, site.beside, spare_w, std::clamp(far_wall, 0, shape.size.h));
    }
    if (spare_h > 0)
        cost += sliver_loss(site.state, site.above, spare_h, shape.size.w);
    else
        cost -= 2 * site.step_cost;
    least_cost_ = std::min(least_cost_, cost);
    moves_[count_++] = {{site.gap, id, site.tall_is_right != at_short_wall}, cost};
}

} // namespace snug::detail
