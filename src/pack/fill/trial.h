// One pass over a pool in one box. The large items each choose a place among the maximal
// free rectangles; then each gap that is left chooses among the small items.
#pragma once

#include "base/stop.h"
#include "pack/fill/fill.h"

namespace snug::detail {

struct LargeItem {
    enum class Pose : uint8_t { kEither, kAsGiven, kTurned };

    uint16_t kind;
    Pose pose;
};

constexpr size_t kMaxLargeItems = 2048;

// All that decides a trial.
struct TrialPlan {
    Size box{};
    bool is_transposed = false; // the pass runs along x; `box` is already transposed
    std::span<LargeItem> large_items;
    FitRule rule = FitRule::kTopLeft;
    bool cuts = false; // the large items keep to guillotine cuts, which holds rows of similar items in line
    FillWeights weights;
    uint32_t beam_items = 0; // the last items, which go to the tight beam
    uint32_t beam_width = 0;
    TightWeights tight_weights{};
    bool must_finish = false; // whatever the time
};

// About the work of one trial without a beam.
int64_t trial_work(const Pool &pool);

class Trial {
  public:
    Trial(const Pool &pool, const Kernels &kernels, Stop &stop, Arena &arena);

    // Each returns the area that it could not place. Each may give up once that is above `tolerance`.
    int64_t place_large_items(const TrialPlan &plan, int64_t tolerance);
    int64_t fill_gaps(const TrialPlan &plan, int64_t tolerance = INT64_MAX);
    // For an upright box of open height. The last rows are laid several times, under ever lower ceilings.
    int64_t fill_gaps_lowest(const TrialPlan &plan);

    // Turns the runs of a transposed trial upright.
    std::span<const Run> finish(const TrialPlan &plan);
    Attempt &attempt() { return attempt_; }
    // The position of the first large item that found no room in the last trial; their count if all did.
    size_t first_miss() const { return first_miss_; }

  private:
    std::span<Demand> demand_left(const TrialPlan &plan);
    template <class Fill>
    void with_index(std::span<const Demand> demands, const TrialPlan &plan, const FillWeights &weights,
                    Fill fill);
    void fill_until(Handover handover, const TrialPlan &plan, FreeSpace &space);
    FreeSpace space_for(const TrialPlan &plan);
    int64_t lost() const;

    const Pool &pool_;
    Stop &stop_;
    Arena &arena_;
    Attempt attempt_;
    FreeRects free_;
    size_t first_miss_ = 0;
};

} // namespace snug::detail
