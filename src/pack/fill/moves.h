// Which items are worth trying in the lowest gap, and what each is likely to cost.
//
// The candidates are those of the best-fit family (Burke, Kendall and Whitwell, 2004): the hardest items
// that fit, and those that match the gap's width, a wall or the ceiling. Instead of ranking them by the
// number of matches, all effects are priced in pixels of waste.
#pragma once

#include "pack/fill/fill_state.h"

#include <array>

namespace snug::detail {

struct PricedMove {
    Move move;
    int64_t cost;
};

class MoveFinder {
  public:
    // The cost of one step in the skyline, at the size of the items that are placed about now.
    static int64_t step_cost(const FillState &state);

    // For a settled state; never empty. Valid until the next call.
    std::span<const PricedMove> find(const FillState &state, int64_t step_cost);

  private:
    static constexpr size_t kMaxWords = 2 * kMaxDemands / 64;
    static constexpr size_t kMaxRaises = 2;
    static constexpr size_t kMaxPerGap = 6;

    struct Site;
    void find_in(const FillState &state, const Gap &gap, int64_t base_cost, int64_t step_cost);
    void offer_first(const Site &site, int count, const uint64_t *within, const uint64_t *without);
    void offer_length(const Site &site, const Axis &axis, int32_t length);
    void offer(const Site &site, ShapeId id);

    size_t count_ = 0;
    int64_t least_cost_ = 0;
    std::array<uint64_t, kMaxWords> untried_;
    std::array<PricedMove, kMaxPerGap *(kMaxRaises + 1)> moves_;
};

} // namespace snug::detail
