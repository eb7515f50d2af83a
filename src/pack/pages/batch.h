// A few pages of a layout, copied so that one thread can rework them. It keeps the best of the proposals that
// it gets.
#pragma once

#include "pack/problem/solution.h"

#include <array>

namespace snug::detail {

class Batch {
  public:
    // Left-out area, pages, their area, and what the emptiest page holds: the less, the sooner it can go.
    using Cost = std::array<int64_t, 4>;

    // `numbers` name pages of `whole`. `waiting` are items outside any group that it leaves out, with their
    // number in the pool as their source. Check the arena before using it.
    Batch(const Request &request, const Pool &pool, const Solution &whole, std::span<const uint32_t> numbers,
          std::span<const Kind> waiting, Arena &arena);

    const PageRules &rules() const { return request_.rules; }
    const Pool &pool() const { return pool_; }
    std::span<const uint32_t> numbers() const { return numbers_; }
    std::span<const Kind> waiting() const { return waiting_; }
    size_t size() const { return numbers_.size(); }
    size_t item_count() const { return item_count_; }

    // A page that is no longer needed is 0 by 0.
    Size page(size_t i) const { return best_.pages[i].size; }
    bool is_gone(size_t i) const { return page(i).w == 0; }
    std::span<const Run> runs(size_t i) const { return best_.runs_on(i); }
    std::span<const Rect> pins(size_t i) const { return request_.pins_on(int32_t(numbers_[i])); }
    int64_t fill(size_t i) const;
    Size box(size_t i) const { return is_gone(i) ? Size{} : rules().box_of(page(i)); }
    Size roomiest_box(size_t i) const;
    // Whether all that it holds may go elsewhere.
    bool is_loose(size_t i) const;
    std::optional<size_t> emptiest_loose_page() const;

    const Cost &cost() const { return cost_; }
    // Below 0 in the first place that differs, if a proposal was taken.
    Cost change() const;

    // A proposal gives every page in turn.
    void begin_proposal() { proposal_.clear(); }
    void add(const Run &run) { proposal_.runs.push(run); }
    void end_page();
    void keep_page();
    // True if it is the best so far.
    bool end_proposal();

  private:
    bool must_stay(size_t i) const { return int32_t(numbers_[i]) < request_.pinned_page_count; }
    Cost cost_of(const Solution &solution) const;

    const Request &request_;
    const Pool &pool_;
    std::span<const uint32_t> numbers_;
    std::span<const Kind> waiting_;
    bool may_close_pages_; // not while items are left out
    size_t item_count_;
    Solution best_, proposal_;
    Cost first_cost_{}, cost_{};
};

} // namespace snug::detail
