#include "pack/pages/page_search.h"

#include "pack/pages/rounds.h"
#include "pack/search/scheduler.h"

namespace snug::detail {
namespace {

// Those of Rework, and then filling the pages afresh.
constexpr size_t kRepaginate = size_t(Rework::kShrink) + 1;
using PageScheduler = OperatorScheduler<kRepaginate + 1>;

constexpr size_t kFewPerPage = 12;
constexpr size_t kDozensPerPage = 64;
constexpr int64_t kFirstPagesEpoch = 2'000'000;
constexpr int64_t kLongestPagesEpoch = 1'000'000'000;
constexpr int64_t kUsualRoundWork = 200'000'000;

// Moving single items pays where a page holds a few, the tight beam where it holds dozens, and the gap
// fillers where it holds hundreds.
PageScheduler::Shares shares_for(const Request &request, Floor floor, const Solution &solution) {
    size_t placed = 0;
    for (const Run &run : solution.runs) placed += run.count;
    const size_t per_page = placed / solution.pages.size();
    const int32_t ruin_recreate = tuning.ruin_recreate * (per_page <= kFewPerPage      ? 16
                                                          : per_page <= kDozensPerPage ? 4
                                                                                       : 1);
    const int32_t refit = tuning.refit * (per_page <= kFewPerPage          ? 2
                                          : per_page <= kMaxTightItems / 2 ? 8
                                                                           : 0);
    const int32_t repaginate = per_page <= kFewPerPage ? 1 : per_page <= kDozensPerPage ? 2 : 8;
    const auto fewer = int32_t(solution.left_out_area > 0 || solution.pages.size() > floor.pages);
    const auto smaller = int32_t(!request.rules.fixed_width || !request.rules.fixed_height);
    return {fewer * ruin_recreate, fewer * refit, smaller * ruin_recreate / 4,
            smaller * refit / 2,   smaller * 4,   repaginate};
}

// Too few pages, with not a pixel free on them.
bool is_brimful(const Request &request, const Pool &pool, const Solution &solution) {
    const int64_t covered = pool.area_of(solution.runs.span()) + Pool({}, request.pin_rects).obstacle_area;
    return request.options.gap == 0 && solution.left_out_area > 0 &&
           covered == area(request.rules.box_of(request.rules.limit)) * request.options.max_pages;
}

} // namespace

void search_pages(const Request &request, const Inventory &inventory, Floor floor, Budget budget,
                  const SearchContext &context, Solution &solution, Arena &arena) {
    const Pool &pool = inventory.pool;
    const size_t batch_count = tasks_for(budget.is_endless() ? 1 : 2, budget, context);
    Random random(budget.seed);
    PageScheduler scheduler;
    std::array<int64_t, kRepaginate + 1> epochs{};
    epochs.fill(kFirstPagesEpoch);
    epochs[kRepaginate] = std::max(4 * kFirstPagesEpoch, 4 * trial_work(pool));
    for (int64_t left = budget.work; left > 0 && !arena.failed() && !context.stop.is_due();) {
        if (pool.item_count == 0 || solution.is_one_whole_page() || floor.is_met_by(solution) ||
            is_brimful(request, pool, solution))
            return;
        PageScheduler::Shares shares = shares_for(request, floor, solution);
        // A counted search has had its share of that already.
        if (!budget.is_endless()) shares[kRepaginate] = 0;
        if (shares == PageScheduler::Shares{}) return;
        const size_t way = scheduler.next(shares);
        const auto cost_before = solution.cost();
        int64_t spent = std::min(epochs[way], left / int64_t(batch_count) + 1);
        if (way == kRepaginate) {
            const int32_t premium = kPremiums[random.below(kPremiums.size())];
            const bool favours_loose_items = solution.left_out_area > 0 && random.one_in(2);
            try_pagination(request, inventory,
                           {{spent, random.next(), true}, premium, false, true, favours_loose_items}, context,
                           solution, arena);
        } else {
            const Round round{Rework(way),
                              {spent, random.next()},
                              batch_count,
                              std::min(left, kUsualRoundWork),
                              floor.pages};
            spent = run_round(round, request, pool, context, solution, arena);
        }
        const bool has_gained = solution.cost() < cost_before;
        if (!has_gained && epochs[way] < kLongestPagesEpoch) epochs[way] += epochs[way] * 3 / 4;
        scheduler.record(spent, has_gained);
        left -= spent;
        if (context.observer) context.observer->on_work(spent, INT64_MAX);
    }
}

} // namespace snug::detail
