// Makes recipes: the first from the pool's statistics, and further ones by small random changes.
//
// A change is to the width, the direction, the skeleton's order or extent, the fit rule or the prices. A
// large item that the filler left out joins the skeleton.
#pragma once

#include "pack/search/genome.h"
#include "pack/search/goal.h"

namespace snug::detail {

// `max_area` is that of the largest page that would still be an improvement.
class Breeder {
  public:
    Breeder(const Pool &pool, const Goal &goal, Random &random, Arena &arena)
        : pool_(pool), goal_(goal), random_(random), arena_(arena) {}

    bool suits(Style style) const;

    // The best guess, with no luck in it.
    void make_opening(Genome &genome);
    void make_random(Genome &genome, Style style, int64_t max_area);
    void restyle(Genome &genome, Style style);

    // While the skeleton does not fit, only changes that bear on it are worth a trial.
    void mutate(Genome &genome, int64_t max_area, bool skeleton_fits);
    void pick_width(Genome &genome, int64_t max_area);
    // If the gap filler left out an item far larger than its others, that size joins the skeleton.
    bool promote_missed(Genome &genome, const Attempt &attempt);

  private:
    bool seeks_smallest() const { return goal_.aim == Goal::Aim::kSmallestPage; }
    int32_t usual_bone_length(int rounds) const;
    void mutate_skeleton(Genome &genome, int64_t max_area);
    void restart_skeleton(Genome &genome);
    void pick_rule(Genome &genome);
    void mutate_width(Genome &genome, int64_t max_area);
    void mutate_taste(Genome &genome);
    template <class T> void rescale(T &value, int low, int high);

    const Pool &pool_;
    const Goal &goal_;
    Random &random_;
    Arena &arena_;
};

} // namespace snug::detail
