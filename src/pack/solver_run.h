// One inventory's best layout, improved effort by effort. Each effort repeats all that the lower ones did and
// then goes on, so it is never worse. Under a time limit the best effort goes on until it is stopped or meets
// the lower bound.
#pragma once

#include "pack/pages/pages.h"

namespace snug::detail {

class SolverRun {
  public:
    // Check the arena before using it.
    SolverRun(const Request &request, bool allow_turns, Arena &arena);

    // The work that `improve` plans for this effort alone.
    int64_t work_for(snug_effort effort) const;
    void improve(snug_effort effort, const SearchContext &context);

    // Whether every item fits a page as this solver run may place it.
    bool is_possible() const;
    size_t least_pages() const;
    // Of any layout of all the items on this many pages; `all_fit` says that there is one.
    int64_t least_area(size_t pages, bool all_fit, bool thorough) const;

    const Inventory &inventory() const { return inventory_; }
    const Solution &solution() const { return solution_; }
    // Why there is no solution.
    const Failure &failure() const { return failure_; }

  private:
    bool is_endless() const;
    Pool pool_of_all_pages() const;
    size_t quick_least_pages() const;
    void lay_out_first(snug_effort effort, Budget budget, const SearchContext &context);
    void try_plain_passes(const SearchContext &context);
    void try_plain_pass(snug_order order, const SearchContext &context);
    void try_first_fit(snug_effort effort, const SearchContext &context);
    void try_loose_items_first(Budget budget, const SearchContext &context);
    void search_thoroughly(Budget budget, const SearchContext &context);
    void shrink_the_page(Budget budget, const SearchContext &context);
    void repaginate(snug_effort effort, Budget budget, const SearchContext &context);

    const Request &request_;
    bool allow_turns_;
    Arena &arena_;
    Inventory inventory_;
    Solution solution_;
    Failure failure_;
    mutable int64_t least_one_page_area_ =
        0;                    // the thorough bound, once it was asked for; later the strong one
    size_t proved_pages_ = 0; // the strong bound, once the best effort has worked it out
};

} // namespace snug::detail
