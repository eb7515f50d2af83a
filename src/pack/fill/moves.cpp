#include "pack/fill/moves.h"

namespace snug::detail {
namespace {

// The shapes that are left, by one of their sides.
struct Lengths {
    const Axis &axis;
    const ShapeId *firsts;
    uint32_t least_class;

    // How much of a leftover this long will likely stay empty.
    int32_t misfit(int32_t length) const {
        const int32_t least = axis.length(least_class);
        if (length >= 2 * least) return 0;
        if (length < least) return length;
        uint32_t found = axis.class_within(length);
        for (int tries = 0; tries < 8 && firsts[found] == kNoShape; ++tries) --found;
        return length - axis.length(found);
    }
};

class MoveFinder {
  public:
    explicit MoveFinder(const FillState &state)
        : state_(state), index_(state.index()),
          gap_(state.next_gap()), room_{state.width_of(gap_), state.totals().ceiling - gap_.floor},
          left_wall_(state.segments()[gap_.segment - 1].floor - gap_.floor),
          right_wall_(state.segments()[gap_.segment + 1].floor - gap_.floor),
          widths_{index_.widths, state.first_of_width(), state.totals().narrowest_class},
          heights_{index_.heights, state.first_of_height(), state.totals().shortest_class},
          narrow_enough_(index_.widths.up_to(index_.widths.class_within(room_.w))),
          short_enough_(index_.heights.up_to(index_.heights.class_within(room_.h))) {
        const Size hardest = index_.shapes[state.first_in(state.alive(), state.alive())].size;
        step_cost_ = int64_t{hardest.w + hardest.h} * index_.weights.flatness / 32;
    }

    Move find() {
        offer(state_.first_in(narrow_enough_, short_enough_));
        offer_length(widths_, room_.w, short_enough_);
        if (left_wall_ < room_.h) offer_length(heights_, left_wall_, narrow_enough_);
        if (right_wall_ < room_.h && right_wall_ != left_wall_)
            offer_length(heights_, right_wall_, narrow_enough_);
        offer_length(heights_, room_.h, narrow_enough_);
        return best_;
    }

  private:
    // The hardest shape of exactly this length whose other side fits.
    void offer_length(const Lengths &lengths, int32_t length, const uint64_t *fitting) {
        const uint32_t found = lengths.axis.class_within(length);
        if (lengths.axis.length(found) != length || lengths.firsts[found] == kNoShape) return;
        const uint64_t *up_to = lengths.axis.up_to(found), *below = lengths.axis.up_to(found - 1);
        for (size_t i = lengths.firsts[found] / 64; i < index_.words; ++i)
            if (const uint64_t word = state_.alive()[i] & fitting[i] & up_to[i] & ~below[i]; word != 0)
                return offer(ShapeId(i * 64 + size_t(std::countr_zero(word))));
    }

    void offer(ShapeId id) {
        const Shape &shape = index_.shapes[id];
        const Size spare{room_.w - shape.size.w, room_.h - shape.size.h};
        const bool meets_left = shape.size.h == left_wall_, meets_right = shape.size.h == right_wall_;
        // It goes beside a wall of its own height, or else beside the taller one.
        const bool at_right = meets_left == meets_right ? right_wall_ > left_wall_ : meets_right;
        const int new_steps =
            spare.w == 0 ? -int(meets_left) - int(meets_right) : 1 - int(meets_left || meets_right);
        const int64_t cost =
            (new_steps - 2 * int(spare.h == 0)) * step_cost_ - shape.reward +
            int64_t{widths_.misfit(spare.w)} * std::min(at_right ? left_wall_ : right_wall_, shape.size.h) +
            int64_t{heights_.misfit(spare.h)} * shape.size.w;
        if (cost >= least_cost_) return;
        least_cost_ = cost;
        best_ = {gap_.segment, id, at_right};
    }

    const FillState &state_;
    const ShapeIndex &index_;
    Gap gap_;
    Size room_;
    int32_t left_wall_, right_wall_; // above the gap's floor
    Lengths widths_, heights_;
    const uint64_t *narrow_enough_, *short_enough_;
    int64_t step_cost_ = 0; // of one step in the skyline, at the size of the items that are placed about now
    int64_t least_cost_ = INT64_MAX;
    Move best_{};
};

} // namespace

Move cheapest_move(const FillState &state) { return MoveFinder(state).find(); }

} // namespace snug::detail
