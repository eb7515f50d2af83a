// What a beam search stores: the states that have all placed the same number of items, those that have placed
// one more, and the way to each.
#pragma once

#include "pack/fill/attempt.h"
#include "pack/fill/fill_state.h"

#include <utility>

namespace snug::detail {

class BeamLayers {
  public:
    struct Placed {
        int32_t x, y;
        ShapeId shape;
    };

    // The most states that a layer may have.
    static size_t affordable_width(const FillState::Plan &plan, size_t wanted);

    // For up to `most_steps` calls of keep.
    BeamLayers(const FillState::Plan &plan, size_t width, size_t most_steps, Arena &arena);

    void start();
    size_t size() const { return current_.starts.size(); }
    FillState operator[](size_t i) const { return {plan_, &current_.blocks[current_.starts[i]]}; }

    // A copy of a state, to be changed and then kept or forgotten. The next layer must not be full.
    FillState draft(uint32_t parent) {
        FillState state(plan_, &next_.blocks[next_start_]);
        state.copy_from((*this)[parent]);
        return state;
    }
    // Whether no state of this hash was asked about lately.
    bool is_new(uint64_t hash) { return std::exchange(seen_[hash & (seen_.size() - 1)], hash) != hash; }
    void keep(const FillState &draft, uint32_t parent, Placed placed) {
        next_.starts.push(next_start_);
        next_.last_steps.push(uint32_t(steps_.size()));
        steps_.push({current_.last_steps[parent], placed});
        next_start_ += draft.used_bytes() / 8;
    }
    size_t kept() const { return next_.starts.size(); }
    void advance();

    // Makes this the fill that `write` gives.
    void end_with(uint32_t parent, Placed placed) { end_ = {current_.last_steps[parent], placed}; }
    void write(Attempt &attempt) const;

  private:
    static constexpr uint32_t kRoot = UINT32_MAX;

    struct Step {
        uint32_t previous;
        Placed placed;
    };
    struct Layer {
        Layer(Arena &arena, size_t width, size_t state_words)
            : blocks(arena.take<uint64_t>(width * state_words)), starts(arena, width),
              last_steps(arena, width) {}

        std::span<uint64_t> blocks; // packed tightly, since most skylines are far shorter than the longest
        List<size_t> starts;
        List<uint32_t> last_steps;
    };

    const FillState::Plan &plan_;
    Layer current_, next_;
    size_t next_start_ = 0;
    List<Step> steps_;
    std::span<uint64_t> seen_;
    std::optional<Step> end_;
};

} // namespace snug::detail
