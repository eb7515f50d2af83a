// A beam search for a box that must take every item and has little room to spare.
//
// Each corner of the free space needs an item that happens to fit it, or some waste. Such luck is easy to
// come by while many items are left and rare at the end, so a state is the better the fewer corners it has,
// the less it has wasted, and the smaller the items that it has left. The narrowest valley is filled first,
// since it has the fewest choices and a dead end then shows at once. All costs are in corners.
#include "pack/fill/fill.h"

#include "base/integer.h"
#include "base/random.h"
#include "base/sort.h"
#include "pack/fill/beam_layers.h"

#include <cmath>

namespace snug::detail {
namespace {

constexpr float kRewardUnit = 1.0F / 4096;
constexpr float kMaxCornersMet = 2; // by one item
constexpr int kMaxUnmatched = 4;    // items tried in a valley that they match nowhere
constexpr int kItemsChecked = 3;    // of the hardest that are left, for a place to go
constexpr size_t kMaxTightSteps = size_t{1} << 21;

// Rewards rise with hardness, but ever more slowly, or the largest items would decide everything.
void set_rewards(ShapeIndex &index, const TightWeights &tight_weights) {
    int64_t total = 0;
    int64_t count = 0;
    for (const Shape &shape : index.shapes) {
        total += shape.reward * index.demands[shape.demand].count;
        count += index.demands[shape.demand].count;
    }
    for (Shape &shape : index.shapes) {
        const double share = double(shape.reward * count) / double(total);
        shape.reward = int64_t(
            (tight_weights.by_hardness * share + tight_weights.by_root * std::sqrt(share)) / kRewardUnit);
    }
}

bool has_room_for(const FillState &state, Size size) {
    const Segment *all = state.segments();
    int32_t from = all[1].x;
    for (uint32_t i = 1; i <= state.totals().segment_count; ++i) {
        if (all[i].floor + size.h > state.totals().ceiling)
            from = all[i + 1].x;
        else if (all[i + 1].x - from >= size.w)
            return true;
    }
    return false;
}

class TightBeam {
  public:
    TightBeam(const FillState::Plan &plan, size_t width, const TightWeights &tight_weights, Attempt &attempt,
              Arena &arena)
        : plan_(plan), index_(plan.index), width_(width), attempt_(attempt), arena_(arena),
          layers_(plan, width, width * attempt.items_left, arena), children_(arena, 4 * width + 16),
          ranks_(arena, 4 * width + 16), raised_(plan, arena.take<uint64_t>(plan.bytes / 8).data()),
          hashes_skyline_(tight_weights.tells_skylines_apart),
          price_(float(double(attempt.items_left) /
                       (tight_weights.shares_per_corner * double(plan.slack + 1)))) {
        const int64_t side = floor_sqrt((plan.space.free_area() - plan.slack) / int64_t(attempt.items_left));
        near_ = int32_t(std::min(1 / (price_ * float(side)), float(side)));
    }

    void run(Stop &stop) {
        layers_.start();
        while (layers_.size() > 0 && !stop.is_due()) {
            children_.clear();
            cut_ = INFINITY;
            for (parent_ = 0; parent_ < layers_.size(); ++parent_) expand();
            if (keep_best()) return layers_.write(attempt_);
            layers_.advance();
        }
    }

  private:
    struct Child {
        float rank;
        uint32_t parent;
        ShapeId shape;
        bool raises; // the valley is given up first, and the next one filled
        bool at_right;
    };

    // The valley that a state fills next.
    struct Valley {
        Size room;
        int32_t left, right; // the walls' heights
        Size least;          // of the items that are left
        int64_t slack;
        float rank;
        bool raises;
    };

    int32_t shortest(const FillState &state) const {
        return index_.heights.length(state.totals().shortest_class);
    }

    // A step is only part of a corner if levelling it would waste little.
    float corner(int32_t step, int32_t width) const {
        return std::min(1.0F, price_ * float(step) * float(width));
    }

    Valley survey(const FillState &state, bool raises) const {
        const FillState::Totals &totals = state.totals();
        const Segment *all = state.segments();
        const Size least{index_.widths.length(totals.narrowest_class), shortest(state)};
        int64_t waste = totals.waste;
        auto corners = float(plan_.space.holes.size() - totals.region);
        for (uint32_t i = 1; i <= totals.segment_count; ++i) {
            const int32_t floor = all[i].floor;
            const int32_t width = all[i + 1].x - all[i].x;
            if (totals.ceiling - floor < least.h) {
                waste += int64_t{width} * (totals.ceiling - floor);
                continue;
            }
            // A neighbour that is lower comes out as a huge step.
            const uint32_t step = std::min(
                {uint32_t(all[i - 1].floor - floor), uint32_t(all[i + 1].floor - floor), uint32_t{kWall}});
            corners += i == totals.next_segment ? 1 : corner(int32_t(step), width);
        }
        const Gap gap = state.next_gap();
        const int32_t height = totals.ceiling - gap.floor;
        return {{state.width_of(gap), height},
                std::min(all[gap.segment - 1].floor - gap.floor, height),
                std::min(all[gap.segment + 1].floor - gap.floor, height),
                least,
                plan_.slack - waste,
                corners + price_ * float(waste) - float(totals.reward) * kRewardUnit,
                raises};
    }

    void expand() {
        const FillState state = layers_[parent_];
        const Valley valley = survey(state, false);
        try_shapes(state, valley);
        const int64_t lost = int64_t{valley.room.w} * std::min(valley.left, valley.right);
        const float best_reward = reward_of(state.first_in(state.alive(), state.alive()));
        if (lost > valley.slack || valley.rank + price_ * float(lost) - best_reward - kMaxCornersMet > cut_)
            return;
        raised_.copy_from(state);
        raised_.give_up_next_gap(nullptr);
        attempt_.work += 50;
        if (raised_.settle(nullptr)) try_shapes(raised_, survey(raised_, true));
    }

    float reward_of(ShapeId shape) const { return float(index_.shapes[shape].reward) * kRewardUnit; }

    // The hardest few that fit, and then only those that nearly match the valley somewhere.
    void try_shapes(const FillState &state, const Valley &valley) {
        attempt_.work += 70 + 4 * state.totals().segment_count;
        if (valley.slack < 0) return;
        const auto narrower = [&](int32_t w) {
            return index_.widths.up_to(index_.widths.class_within(std::max(w, 0)));
        };
        const auto shorter = [&](int32_t h) {
            return index_.heights.up_to(index_.heights.class_within(std::max(h, 0)));
        };
        const uint64_t *narrow_enough = narrower(valley.room.w);
        const uint64_t *short_enough = shorter(valley.room.h);
        const uint64_t *too_narrow = narrower(valley.room.w - near_ - 1);
        const uint64_t *too_short = shorter(valley.room.h - near_ - 1);
        const uint64_t *up_to_left = shorter(valley.left + near_);
        const uint64_t *below_left = shorter(valley.left - near_ - 1);
        const uint64_t *up_to_right = shorter(valley.right + near_);
        const uint64_t *below_right = shorter(valley.right - near_ - 1);
        int unmatched_left = kMaxUnmatched;
        for (size_t i = 0; i < index_.words; ++i) {
            const uint64_t matching = ~too_narrow[i] | ~too_short[i] | (up_to_left[i] & ~below_left[i]) |
                                      (up_to_right[i] & ~below_right[i]);
            uint64_t word = state.alive()[i] & narrow_enough[i] & short_enough[i];
            for (; (word = unmatched_left > 0 ? word : word & matching) != 0; word &= word - 1) {
                const int bit = std::countr_zero(word);
                const auto shape = ShapeId(i * 64 + size_t(bit));
                if (valley.rank - reward_of(shape) - kMaxCornersMet > cut_) return;
                if (try_shape(shape, valley)) unmatched_left -= int((matching >> bit & 1) == 0);
            }
        }
    }

    // False if it would waste too much.
    bool try_shape(ShapeId shape, const Valley &valley) {
        attempt_.work += 12;
        const Size size = index_.shapes[shape].size;
        const Size spare{valley.room.w - size.w, valley.room.h - size.h};
        const bool closes_width = spare.w < valley.least.w;
        const bool closes_height = spare.h < valley.least.h;
        const int64_t lost =
            (closes_height ? int64_t{spare.h} * size.w : 0) +
            (closes_width ? int64_t{spare.w} * std::min({size.h, valley.left, valley.right}) : 0);
        if (lost > valley.slack) return false;
        const float rank = valley.rank - reward_of(shape) + price_ * float(lost);
        const float at_left = corner(std::abs(valley.left - size.h), size.w);
        const float at_right = corner(std::abs(valley.right - size.h), size.w);
        const bool right_is_taller = valley.right > valley.left;
        const auto add = [&](float corners, bool right) {
            add_child({rank + corners, parent_, shape, valley.raises, right});
        };
        if (closes_width) {
            add(closes_height ? -1 : at_left + at_right - 2, right_is_taller);
        } else if (closes_height) {
            add(0, false);
            if (valley.left != valley.right) add(0, true);
        } else {
            add(std::min(at_left, at_right), at_left == at_right ? right_is_taller : at_right < at_left);
        }
        return true;
    }

    void add_child(const Child &child) {
        if (child.rank >= cut_) return;
        children_.push(child);
        if (children_.full()) drop_worse_half();
    }

    // The others stay in the order of their making, so the standard library's way with ties does not show.
    void drop_worse_half() {
        const size_t wanted = children_.size() / 2;
        ranks_.clear();
        for (const Child &child : children_) ranks_.push(child.rank);
        float *middle = ranks_.begin() + wanted;
        std::nth_element(ranks_.begin(), middle, ranks_.end());
        cut_ = *middle;
        auto ties =
            wanted - size_t(std::count_if(ranks_.begin(), middle, [&](float rank) { return rank < cut_; }));
        size_t kept = 0;
        for (const Child &child : children_) {
            const bool is_tie = child.rank == cut_ && ties > 0;
            ties -= size_t(is_tie);
            const bool stays = is_tie || child.rank < cut_;
            children_[kept] = child;
            kept += size_t(stays);
        }
        attempt_.work += int64_t(16 * children_.size());
        children_.truncate(kept);
    }

    // True once a child has placed the last item.
    bool keep_best() {
        if (children_.empty()) return false;
        const Arena::Scope scope(arena_);
        const std::span<Keyed> order = arena_.take<Keyed>(children_.size());
        if (arena_.failed()) return false;
        const float least = std::ranges::min(children_, {}, &Child::rank).rank;
        for (uint32_t i = 0; i < order.size(); ++i)
            order[i] = {uint64_t(65535 - std::min((children_[i].rank - least) * 4096, 65535.0F)), i};
        sort_falling(order, arena_);
        attempt_.work += int64_t(200 + 8 * order.size());
        for (const Keyed &entry : order) {
            if (layers_.kept() == width_) break;
            const Child &child = children_[entry.index];
            FillState state = layers_.draft(child.parent);
            if (child.raises) {
                state.give_up_next_gap(nullptr);
                state.settle(nullptr);
            }
            const Gap gap = state.next_gap();
            const BeamLayers::Placed placed{state.place({gap.segment, child.shape, child.at_right}, 1),
                                            gap.floor, child.shape};
            attempt_.work += int64_t(90 + state.used_bytes() / 32 + 4 * state.totals().segment_count);
            if (state.totals().items_left == 0) {
                layers_.end_with(child.parent, placed);
                return true;
            }
            if (state.settle(nullptr) && may_finish(state) && layers_.is_new(hash_of(state)))
                layers_.keep(state, child.parent, placed);
        }
        return false;
    }

    // A wide item can lose its last place long before its turn comes.
    bool may_finish(const FillState &state) const {
        if (state.certain_loss() > 0) return false;
        if (!state.in_last_region()) return true;
        int checks = kItemsChecked;
        for (size_t i = 0; i < index_.words; ++i) {
            for (uint64_t word = state.alive()[i] & index_.lying[i]; word != 0; word &= word - 1) {
                if (checks-- == 0) return true;
                const Shape &shape = index_.shapes[i * 64 + size_t(std::countr_zero(word))];
                if (!has_room_for(state, shape.size) && !has_room_for(state, index_.shapes[shape.twin].size))
                    return false;
            }
        }
        return true;
    }

    // The same for skylines whose segments differ only in their order.
    uint64_t hash_of(const FillState &state) const {
        const Segment *all = state.segments();
        uint64_t hash = state.totals().placed_hash;
        if (!hashes_skyline_) return hash;
        for (uint32_t i = 1; i <= state.totals().segment_count; ++i)
            if (state.totals().ceiling - all[i].floor >= shortest(state))
                hash += scramble(uint64_t(all[i + 1].x - all[i].x) << 32 | uint32_t(all[i].floor));
        return hash;
    }

    const FillState::Plan &plan_;
    const ShapeIndex &index_;
    size_t width_;
    Attempt &attempt_;
    Arena &arena_;
    BeamLayers layers_;
    List<Child> children_;
    List<float> ranks_;
    FillState raised_;
    bool hashes_skyline_;
    float price_;      // of a pixel of waste
    int32_t near_ = 0; // lengths that differ by no more than this nearly match
    float cut_ = 0;    // a child of this rank or more would not be kept
    uint32_t parent_ = 0;
};

} // namespace

void fill_tightly(ShapeIndex &index, const FreeSpace &space, size_t width, const TightWeights &tight_weights,
                  Attempt &attempt, Stop &stop, Arena &arena) {
    const Arena::Scope scope(arena);
    const FillState::Plan plan(index, space);
    if (plan.slack < 0) return;
    set_rewards(index, tight_weights);
    width = BeamLayers::affordable_width(plan, std::min(width, kMaxTightSteps / attempt.items_left + 1));
    TightBeam beam(plan, width, tight_weights, attempt, arena);
    if (!arena.failed()) beam.run(stop);
}

} // namespace snug::detail
