// One pass over a pool in one box. The large items, the "skeleton", each choose a place among the maximal
// free rectangles; then each gap that is left chooses among the small items.
#pragma once

#include "base/stop.h"
#include "pack/fill/fill.h"

namespace snug::detail {

// One item of a skeleton.
struct Bone {
    enum class Pose : uint8_t { kEither, kAsGiven, kTurned };

    uint16_t kind;
    Pose pose;
};

constexpr size_t kMostBones = 2048;

// Up to so many items, a trial without a gap filler is the better first guess.
constexpr size_t kFewItems = 40;

// All that decides a trial.
struct Recipe {
    Size box{};
    bool transposed = false; // the pass runs along x; `box` is already flipped
    std::span<Bone> skeleton;
    FitRule rule = FitRule::kTopLeft;
    bool cuts = false; // the skeleton keeps to guillotine cuts, which holds rows of similar items in line
    Taste taste;
    uint32_t beam_width = 1;
    uint32_t beam_items = 0;              // the last items, which go to the beam search
    std::optional<Tightness> tightness{}; // that search is the tight one
    bool must_finish = false;             // whatever the time
};

// About the work of one trial without a beam.
int64_t trial_work(const Pool &pool);

class Trial {
  public:
    Trial(const Pool &pool, const Kernels &kernels, Stop &stop, Arena &arena);

    // Each returns the area that it could not place. Each may give up once that is above `tolerance`.
    int64_t place_skeleton(const Recipe &recipe, int64_t tolerance);
    int64_t fill_gaps(const Recipe &recipe, int64_t tolerance = INT64_MAX);

    // Turns the runs of a transposed trial upright.
    std::span<const Run> finish(const Recipe &recipe);
    Attempt &attempt() { return attempt_; }
    // The position of the last skeleton's first bone that found no room; its size if all did.
    size_t first_miss() const { return first_miss_; }

  private:
    std::span<Stock> stock_left(const Recipe &recipe);
    Handover handover_for(const Recipe &recipe) const;
    template <class Fill>
    void with_index(std::span<const Stock> stocks, const Recipe &recipe, const Taste &taste, Fill fill);
    void finish_by_beam(const Recipe &recipe, const Terrain &terrain);

    const Pool &pool_;
    Stop &stop_;
    Arena &arena_;
    Attempt attempt_;
    FreeRects free_;
    size_t first_miss_ = 0;
};

} // namespace snug::detail
