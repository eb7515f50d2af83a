#include "pack/fill.h"

#include "base/random.h"
#include "base/sort.h"
#include "pack/moves.h"

#include <utility>

namespace snug::detail {
namespace {

constexpr uint32_t kRoot = UINT32_MAX;
constexpr size_t kMostChildren = 12; // per state on average; the dearest beyond that are dropped early
constexpr size_t kMostLayerBytes = size_t{16} << 20;

// One placement, linked to the one before it.
struct Step {
    uint32_t previous;
    int32_t x, y;
    ShapeId shape;
};

struct Child {
    int64_t rank;
    Move move;
    uint32_t parent;
};

// The states that have all placed the same number of items.
struct Layer {
    Layer(Arena &arena, size_t width, size_t state_words)
        : blocks(arena.take<uint64_t>(width * state_words)), starts(arena, width), last_steps(arena, width) {}

    std::span<uint64_t> blocks; // packed tightly, since most skylines are far shorter than the longest
    List<size_t> starts;
    List<uint32_t> last_steps;
};

class Beam {
  public:
    Beam(const FillState::Plan &plan, BeamSize size, Attempt &attempt, Arena &arena)
        : plan_(plan), width_(size.width), wide_layers_(size.items), attempt_(attempt), arena_(arena),
          current_(arena, width_, plan.bytes / 8), next_(arena, width_, plan.bytes / 8),
          steps_(arena, width_ * wide_layers_ + 2 * attempt.items_left),
          children_(arena, width_ * kMostChildren + 256), order_(arena, width_ * kMostChildren + 256),
          seen_(arena.take<uint64_t>(std::bit_ceil(4 * width_), 0)) {}

    void run(Stop &stop) {
        FillState root(plan_, current_.blocks.data());
        root.start();
        if (!root.settle(nullptr)) return;
        current_.starts.push(0);
        current_.last_steps.push(kRoot);
        for (size_t layer = 0; !current_.starts.empty() && !stop.is_due(); ++layer) {
            if (layer == wide_layers_) width_ = 1;
            if (const int64_t loss = state_in(current_, 0).certain_loss(); loss > attempt_.tolerance)
                return attempt_.abandon(loss);
            find_children();
            keep_cheapest();
            std::swap(current_, next_);
        }
        for (uint32_t at = best_step_; at != kRoot; at = steps_[at].previous) {
            const Step &step = steps_[at];
            const Shape &shape = plan_.index.shapes[step.shape];
            attempt_.add({plan_.index.stocks[shape.stock].kind, step.x, step.y, 1, shape.turned, false},
                         shape.size);
        }
    }

  private:
    FillState state_in(const Layer &layer, size_t i) const { return {plan_, &layer.blocks[layer.starts[i]]}; }

    void find_children() {
        children_.clear();
        const int64_t step_cost = MoveFinder::step_cost(state_in(current_, 0));
        for (uint32_t parent = 0; parent < current_.starts.size(); ++parent) {
            const FillState state = state_in(current_, parent);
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

        next_.starts.clear();
        next_.last_steps.clear();
        size_t start = 0;
        size_t made = 0;
        for (const Keyed &entry : order_) {
            if (next_.starts.size() == width_ || (made++ >= 3 * width_ && !next_.starts.empty())) break;
            const Child &child = children_[entry.index];
            FillState state(plan_, &next_.blocks[start]);
            state.copy_from(state_in(current_, child.parent));
            const int32_t x = state.place(child.move, 1, nullptr);
            const bool goes_on = state.settle(nullptr);
            attempt_.work += int64_t(70 + state.used_bytes() / 32 + state.totals().segment_count);
            if (goes_on ? !is_new(state) : !is_best_end(state)) continue;
            const Step step{current_.last_steps[child.parent], x, child.move.gap.floor, child.move.shape};
            if (goes_on) {
                next_.starts.push(start);
                next_.last_steps.push(uint32_t(steps_.size()));
                steps_.push(step);
                start += state.used_bytes() / 8;
            } else {
                best_end_ = step;
                has_new_end_ = true;
            }
        }
        if (std::exchange(has_new_end_, false)) {
            best_step_ = uint32_t(steps_.size());
            steps_.push(best_end_);
        }
    }

    // 16 bits that keep the order of small values exactly, and of large ones roughly.
    static uint64_t coarse(int64_t value) {
        const int shift = std::max(0, int(std::bit_width(uint64_t(value))) - 11);
        return (uint64_t(shift) << 10) + uint64_t(value >> shift);
    }

    // States that have placed the same items mostly differ only in their order, and would crowd out all
    // others.
    bool is_new(const FillState &state) {
        const uint64_t hash = state.totals().placed_hash;
        return std::exchange(seen_[hash & (seen_.size() - 1)], hash) != hash;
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
    Layer current_, next_;
    List<Step> steps_;
    List<Child> children_;
    List<Keyed> order_;
    std::span<uint64_t> seen_;
    std::pair<int64_t, int32_t> best_score_{0, 0};
    Step best_end_{};
    bool has_new_end_ = false;
    uint32_t best_step_ = kRoot;
};

} // namespace

void fill_by_beam(const ShapeIndex &index, const Terrain &terrain, BeamSize size, Attempt &attempt,
                  Stop &stop, Arena &arena) {
    const Arena::Scope scope(arena);
    const FillState::Plan plan(index, terrain);
    size.width = std::clamp<size_t>(kMostLayerBytes / plan.bytes, 1, size.width);
    size.items = std::min(2 * size.items, attempt.items_left);
    Beam beam(plan, size, attempt, arena);
    if (!arena.failed()) beam.run(stop);
}

} // namespace snug::detail
