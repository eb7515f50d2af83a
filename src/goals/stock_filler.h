// Lays items out on a stock of pages: each kind of page takes what it can, and the next gets the rest.
#pragma once

#include "goals/inner_calls.h"

#include <array>
#include <tuple>

namespace snug::detail {

using StockCounts = std::array<int32_t, SNUG_MAX_STOCK>;

// Where some of the items lie.
struct StockPlan {
    StockPlan(Arena &arena, size_t items) : at(arena.take<snug_placement>(items)), pages(arena, items) {}

    std::span<snug_placement> at;
    List<uint32_t> pages; // each one's number in the stock
};

// Lower is better: the area left out, the cost, the pages' area, their number.
using StockRank = std::tuple<int64_t, double, int64_t, size_t>;

class StockFiller {
  public:
    StockFiller(const Request &request, std::span<const snug_stock> stock, InnerCalls &calls, Arena &arena);

    struct Strategy {
        uint32_t first;      // the kind to begin with; the others follow by their cost per pixel
        int32_t first_pages; // at most so many of it, before the others have had their turn
        snug_effort effort;
    };
    // `items` hold whole groups. False if memory runs out.
    [[nodiscard]] bool fill(std::span<const uint32_t> items, StockCounts left, Strategy strategy,
                            StockPlan &plan);

    StockRank rank_of(std::span<const uint32_t> items, const StockPlan &plan) const;
    double cost_of(uint32_t kind) const {
        return has_costs_ ? stock_[kind].cost : double(area(stock_[kind].size));
    }
    bool holds(uint32_t kind, uint32_t item) const;
    // From the least cost per pixel up.
    std::span<const uint32_t> by_rate() const { return std::span(by_rate_).first(stock_.size()); }
    int64_t call_count() const { return call_count_; }

  private:
    bool fill_kind(uint32_t kind, int32_t max_pages, snug_effort effort, std::span<const uint32_t> items,
                   StockPlan &plan);
    List<uint32_t> waiting_for(uint32_t kind, std::span<const uint32_t> items, const StockPlan &plan);

    const Request &request_;
    std::span<const snug_stock> stock_;
    InnerCalls &calls_;
    Arena &arena_;
    bool has_costs_;
    std::array<uint32_t, SNUG_MAX_STOCK> by_rate_{};
    std::span<int64_t> refused_at_; // by group: the `attempt_` whose kind of page cannot hold it
    int64_t attempt_ = 0, call_count_ = 0;
};

} // namespace snug::detail
