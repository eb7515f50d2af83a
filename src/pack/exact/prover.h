// Finds the smallest page that holds all items, by ruling out every smaller one. It works in short steps, and
// after each it knows an area that no page can beat.
#pragma once

#include "pack/exact/box_search.h"
#include "pack/exact/frontier.h"
#include "pack/problem/solution.h"

namespace snug::detail::exact {

class Prover {
  public:
    static bool can_take(const Request &request, const Pool &pool);

    // `known` is the best layout so far, here and below. Check the arena before using it.
    Prover(const Request &request, const Pool &pool, const Solution &known, Arena &arena);

    // Does some tens of milliseconds of work at most. False if there is none left.
    bool step(const Solution &known, size_t threads, Stop &stop);

    // No single page with less area holds all items; kNoPage if none does at all.
    int64_t least_area(const Solution &known) const;
    // Found only where it beat what was known.
    const Solution &solution() const { return solution_; }
    int64_t work() const { return work_; }

  private:
    bool plan_sweep(int64_t area_to_beat);
    void start_box();
    void keep_layout();

    BoxSearch box_search_;
    const Pool &pool_;
    const PageRules &rules_;
    Solution solution_;
    Frontier frontier_;
    std::array<std::optional<PieceOrder>, 2> piece_orders_; // as given, and transposed

    std::span<Size> sweep_;                   // the boxes to try next, by rising area of their pages
    const PieceOrder *piece_order_ = nullptr; // while the box search is at the first of them
    int64_t stride_ = 0;                      // how far a sweep reaches above the bound
    int64_t hardest_box_ = 0;                 // of this sweep, in work
    int64_t work_ = 0;
};

} // namespace snug::detail::exact
