#pragma once

#include "base/stop.h"
#include "pack/fill/kernels.h"
#include "pack/problem/page_rules.h"

#include <mutex>

namespace snug::detail {

// What a search on one page is after.
struct Goal {
    enum class Aim : uint8_t {
        kSmallestPage, // all items, on the page of least area
        kFullestPage,  // as much as possible, in `box`
    };

    Aim aim = Aim::kSmallestPage;
    PageRules rules;
    int64_t least_area = 0;           // no page is smaller, so the search ends there
    int64_t area_to_beat = INT64_MAX; // of a page that is known
    bool is_whole_layout = false;     // so the observer hears of each smaller page
    Size box{};
    // When more pages follow, a large item counts for more than its area, by up to this many 256ths.
    int32_t premium = 0;

    bool has_free_width() const {
        return aim == Aim::kSmallestPage && !rules.fixed_width && !rules.fixed_height;
    }
    int64_t most_area(const Pool &pool) const {
        return std::min(pool.item_area, area(box) - pool.obstacle_area);
    }
};

// What the searches of one call share.
struct SearchContext {
    const Kernels &kernels;
    Stop &stop;
    size_t threads;
    snug_algorithm algorithm;
    Observer *observer; // may be null
};

// The best layout that a search has found.
class Incumbent {
  public:
    static constexpr int64_t kNone = INT64_MAX;

    Incumbent(Arena &arena, const Pool &pool, int64_t cost) : runs_(arena, pool.item_count), cost_(cost) {}

    // Safe from any thread. A tie goes to the lower `rank`, so the order of arrival does not matter.
    void offer(int64_t cost, uint32_t rank, std::span<const Run> runs, Size page) {
        const std::scoped_lock lock(mutex_);
        if (cost > cost_ || (cost == cost_ && rank + 1 >= rank_)) return;
        cost_ = cost;
        rank_ = rank + 1;
        page_ = page;
        found_ = true;
        runs_.clear();
        runs_.append(runs);
    }
    void close_ties() { rank_ = 0; }

    bool found() const { return found_; }
    // The page's area, or the value placed with a minus sign.
    int64_t cost() const { return cost_; }
    Size page() const { return page_; }
    std::span<Run> runs() const { return runs_.span(); }

  private:
    std::mutex mutex_;
    List<Run> runs_;
    Size page_{};
    int64_t cost_;
    uint32_t rank_ = 0; // the holder's plus one; 0 lets no tie win
    bool found_ = false;
};

} // namespace snug::detail
