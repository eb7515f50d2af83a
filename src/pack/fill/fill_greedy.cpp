#include "pack/fill/fill.h"

#include "pack/fill/moves.h"
#include "pack/fill/row_sum.h"

namespace snug::detail {
namespace {

class GreedyFill {
  public:
    GreedyFill(FillState &state, Attempt &attempt) : state_(state), attempt_(attempt) {}

    void step() {
        const Move move = cheapest_move(state_);
        attempt_.work += int64_t(190 + 2 * state_.index().words + state_.totals().segment_count);
        if (state_.index().weights.whole_rows && place_row(move)) return;
        place(move, 1);
    }

  private:
    // Repeats the move's shape up to the row's last stretch, and then looks for an exact end.
    bool place_row(Move move) {
        const Shape &leader = state_.index().shapes[move.shape];
        const int32_t width = state_.width_of(state_.next_gap());
        const int32_t excess = width - RowSum::closing_width(leader);
        if (excess > 0) {
            const int32_t copies = std::min((excess - 1) / leader.size.w + 1, width / leader.size.w);
            place(move, uint16_t(std::min<int32_t>(copies, state_.count_of(move.shape))));
            return true;
        }
        const auto parts = row_sum_.close(state_, move.shape, width);
        attempt_.work += row_sum_.take_work();
        int32_t x = state_.segments()[move.segment].x;
        for (const RowSum::Part &part : parts) {
            move.shape = part.shape;
            place(move, part.copies);
            attempt_.work += 30;
            if (&part == &parts.back()) break;
            if (!move.at_right) x += part.copies * state_.index().shapes[part.shape].size.w;
            move.segment = segment_at(x, move.segment);
            if (state_.segments()[move.segment].x != x) break; // the rest has joined a level neighbour
        }
        return !parts.empty();
    }

    uint32_t segment_at(int32_t x, uint32_t hint) const {
        uint32_t found = std::max(hint, 2U) - 1;
        while (state_.segments()[found + 1].x <= x) ++found;
        return found;
    }

    void place(const Move &move, uint16_t copies) {
        const Shape &shape = state_.index().shapes[move.shape];
        const int32_t y = state_.segments()[move.segment].floor;
        const int32_t x = state_.place(move, copies);
        attempt_.add({state_.index().demands[shape.demand].kind, x, y, copies, shape.turned, false},
                     shape.size);
    }

    FillState &state_;
    Attempt &attempt_;
    RowSum row_sum_;
};

} // namespace

void fill_greedily(const ShapeIndex &index, const FreeSpace &space, Handover handover, FreeSpace *next,
                   Attempt &attempt, Arena &arena) {
    const Arena::Scope scope(arena);
    const FillState::Plan plan(index, space);
    FillState state(plan, arena.take<uint64_t>(plan.bytes / sizeof(uint64_t)).data());
    if (arena.failed()) return;
    state.start();
    GreedyFill fill(state, attempt);
    for (uint32_t steps = 0; !handover.is_reached(attempt) && state.settle(next); ++steps) {
        if (steps % 8 == 0 && state.certain_loss() > attempt.tolerance)
            return attempt.abandon(state.certain_loss());
        fill.step();
    }
    if (next) state.hand_over(*next);
}

} // namespace snug::detail
