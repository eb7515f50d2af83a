#include "pack/fill/fill.h"

#include "base/sort.h"
#include "pack/fill/beam_layers.h"
#include "pack/fill/moves.h"

namespace snug::detail {
namespace {

constexpr size_t kMaxChildren = 12; // per state on average; the dearest beyond that are dropped early

struct Child {
    int64_t rank;
    Move move;
    uint32_t parent;
};

class Beam {
  public:
    Beam(const FillState::Plan &plan, BeamSize size, Attempt &attempt, Arena &arena)
        : plan_(plan), width_(size.width), wide_layers_(size.items), attempt_(attempt), arena_(arena),
          layers_(plan, width_, width_ * wide_layers_ + attempt.items_left, arena),
          children_(arena, width_ * kMaxChildren + 256), order_(arena, width_ * kMaxChildren + 256) {}

    void run(Stop &stop) {
        layers_.start();
        for (size_t layer = 0; layers_.size() > 0 && !stop.is_due(); ++layer) {
            if (layer == wide_layers_) width_ = 1;
            if (const int64_t loss = layers_[0].certain_loss(); loss > attempt_.tolerance)
                return attempt_.abandon(loss);
            find_children();
            keep_cheapest();
            layers_.advance();
        }
        layers_.write(attempt_);
    }

  private:
    void find_children() {
        children_.clear();
        const int64_t step_cost = MoveFinder::step_cost(layers_[0]);
        for (uint32_t parent = 0; parent < layers_.size(); ++parent) {
            const FillState state = layers_[parent];
            const FillState::Totals &totals = state.totals();
            const int64_t rank =
                totals.waste - totals.reward + step_cost * totals.segment_count + state.certain_loss();
            const auto moves = finder_.find(state, step_cost);
            for (const PricedMove &priced : moves)
                if (!children_.full()) children_.push({rank + priced.cost, priced.move, parent});
            attempt_.work += int64_t(90 + 28 * moves.size() + plan_.index.words);
        }
    }

    void keep_cheapest() {
        // Children far behind the first are never kept, so their order does not matter, and short keys sort
        // fast.
        const int64_t least = std::ranges::min(children_, {}, &Child::rank).rank;
        order_.clear();
        for (uint32_t i = 0; i < children_.size(); ++i) order_.push({~coarse(children_[i].rank - least), i});
        sort_falling(order_.span(), arena_);

        size_t made = 0;
        for (const Keyed &entry : order_) {
            if (layers_.kept() == width_ || (made++ >= 3 * width_ && layers_.kept() > 0)) break;
            const Child &child = children_[entry.index];
            FillState state = layers_.draft(child.parent);
            const BeamLayers::Placed placed{state.place(child.move, 1, nullptr), child.move.gap.floor,
                                            child.move.shape};
            const bool goes_on = state.settle(nullptr);
            attempt_.work += int64_t(70 + state.used_bytes() / 32 + state.totals().segment_count);
            // States that have placed the same items mostly differ only in their order, and would crowd out
            // all others.
            if (goes_on && layers_.is_new(state.totals().placed_hash))
                layers_.keep(state, child.parent, placed);
            if (!goes_on && is_best_end(state)) layers_.end_with(child.parent, placed);
        }
    }

    // 16 bits that keep the order of small values exactly, and of large ones roughly.
    static uint64_t coarse(int64_t value) {
        const int shift = std::max(0, int(std::bit_width(uint64_t(value))) - 11);
        return (uint64_t(shift) << 10) + uint64_t(value >> shift);
    }

    bool is_best_end(const FillState &state) {
        const std::pair score(state.totals().placed_area, -state.totals().reach);
        if (score <= best_score_) return false;
        best_score_ = score;
        return true;
    }

    const FillState::Plan &plan_;
    size_t width_;
    size_t wide_layers_;
    Attempt &attempt_;
    Arena &arena_;
    MoveFinder finder_;
    BeamLayers layers_;
    List<Child> children_;
    List<Keyed> order_;
    std::pair<int64_t, int32_t> best_score_{0, 0};
};

} // namespace

void fill_by_beam(const ShapeIndex &index, const FreeSpace &space, BeamSize size, Attempt &attempt,
                  Stop &stop, Arena &arena) {
    const Arena::Scope scope(arena);
    const FillState::Plan plan(index, space);
    size.width = BeamLayers::affordable_width(plan, size.width);
    size.items = std::min(2 * size.items, attempt.items_left);
    Beam beam(plan, size, attempt, arena);
    if (!arena.failed()) beam.run(stop);
}

} // namespace snug::detail
