// Makes plans: the first from the pool's statistics, and further ones by small random changes.
//
// A change is to the width, the direction, which items count as large, their order, the fit rule or the
// gap filler's weights.
#pragma once

#include "pack/search/genome.h"
#include "pack/search/goal.h"

namespace snug::detail {

// `max_area` is that of the largest page that would still be an improvement.
class Mutator {
  public:
    Mutator(const Pool &pool, const Goal &goal, Random &random, Arena &arena)
        : pool_(pool), goal_(goal), random_(random), arena_(arena) {}

    bool suits(Style style) const;

    // The best guess, with no luck in it.
    void make_opening(Genome &genome);
    void make_random(Genome &genome, Style style, int64_t max_area);

    // While the large items do not fit, only changes that bear on them are worth a trial.
    void mutate(Genome &genome, int64_t max_area, bool large_items_fit);
    void pick_width(Genome &genome, int64_t max_area);
    void scan_width(Genome &genome, int64_t max_area, bool is_transposed);

  private:
    bool seeks_smallest() const { return goal_.aim == Goal::Aim::kSmallestPage; }
    int32_t usual_large_side(int rounds) const;
    void mutate_large_items(Genome &genome, int64_t max_area);
    void reorder_large_items(Genome &genome);
    void pick_rule(Genome &genome);
    void mutate_width(Genome &genome, int64_t max_area);
    void mutate_weights(Genome &genome);
    template <class T> void rescale(T &value, int low, int high);

    const Pool &pool_;
    const Goal &goal_;
    Random &random_;
    Arena &arena_;
};

} // namespace snug::detail
