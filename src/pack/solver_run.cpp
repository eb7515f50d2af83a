#include "pack/solver_run.h"

#include "base/integer.h"
#include "pack/pages/page_search.h"
#include "pack/pages/rounds.h"
#include "pack/problem/bounds.h"

namespace snug::detail {
namespace {

constexpr int64_t kMaxDefaultPagesWork = 120'000'000;
constexpr size_t kMaxQuickPlainWork = 1'000'000;
constexpr int64_t kBestWork = 500'000'000;
constexpr int64_t kBestPageSearchWork = 250'000'000;

// Keeps a one-page solution level with its search's incumbent, so that a report of progress tells the truth.
class IncumbentCopier final : public Observer {
  public:
    IncumbentCopier(const Incumbent &incumbent, Solution &solution, Observer *next)
        : incumbent_(incumbent), solution_(solution), next_(next) {}

    void catch_up() {
        if (!incumbent_.found() || incumbent_.cost() == solution_.page_area) return;
        solution_.clear();
        solution_.runs.append(incumbent_.runs());
        solution_.end_page(incumbent_.page());
        solution_.left_out_area = 0;
    }

    // A search calls it between rounds, when no other thread has the incumbent.
    void on_work(int64_t work) override {
        catch_up();
        next_->on_work(work);
    }

  private:
    const Incumbent &incumbent_;
    Solution &solution_;
    Observer *next_;
};

} // namespace

SolverRun::SolverRun(const Request &request, bool allow_turns, Arena &arena)
    : request_(request), allow_turns_(allow_turns), arena_(arena),
      inventory_(take_inventory(request, allow_turns, arena)), solution_(arena, request, inventory_.pool) {}

// A search for a proof needs the time for itself.
bool SolverRun::is_endless() const {
    return request_.options.effort == SNUG_EFFORT_BEST && request_.options.time_limit > 0;
}

int64_t SolverRun::work_for(snug_effort effort) const {
    const Pool &pool = inventory_.pool;
    const int64_t trial = trial_work(pool);
    const auto items = int64_t(pool.item_count);
    if (effort == SNUG_EFFORT_FAST) return std::min<int64_t>(10'000 + trial + 60 * items, 4'000'000);
    if (effort != SNUG_EFFORT_DEFAULT && is_endless()) return Budget::kEndless;
    if (effort != SNUG_EFFORT_DEFAULT) return kBestWork + 4 * trial;
    // One pass is nearly perfect on many small items. Where a few large ones dominate, only a search is.
    const int64_t grain = pool.grain();
    const int64_t for_large_items =
        std::max<int64_t>(17'000 * floor_sqrt(trial), 1'500'000) * 40 / std::max<int64_t>(grain, 40);
    // Around a handful of giants little is wasted, so each pixel that the others take counts.
    const int64_t giants = std::max<int64_t>(grain, 4);
    const int64_t for_giants = 120 * trial * 64 / giants / giants / giants;
    return std::min(for_large_items + for_giants + 2 * trial + 60 * items, 40'000'000 + 2 * trial);
}

bool SolverRun::is_possible() const {
    const Size box = request_.rules.box_of(request_.rules.limit);
    return std::ranges::all_of(inventory_.pool.kinds, [&](const Kind &kind) { return fits(kind, box); });
}

size_t SolverRun::least_pages() const { return std::max(quick_least_pages(), proved_pages_); }

// Pins excuse a long page as items do.
Pool SolverRun::pool_of_all_pages() const {
    Pool pool = inventory_.pool;
    const Pool pinned({}, request_.pin_rects);
    pool.longest = {std::max(pool.longest.w, pinned.longest.w), std::max(pool.longest.h, pinned.longest.h)};
    return pool;
}

size_t SolverRun::quick_least_pages() const {
    const int64_t pinned_area = Pool({}, request_.pin_rects).obstacle_area;
    return std::max({least_page_count(pool_of_all_pages(), request_.rules, pinned_area),
                     size_t(request_.pinned_page_count), size_t{1}});
}

int64_t SolverRun::least_area(size_t pages, bool all_fit, bool thorough) const {
    const PageRules &rules = request_.rules;
    if (rules.fixed_width && rules.fixed_height) return area(rules.limit) * int64_t(pages);
    if (pages == 1 && all_fit)
        return proved_area_ > 0 ? proved_area_ : least_page_area(inventory_.pool, rules, thorough);
    int64_t total = 0;
    for (const Size size : request_.sizes) total += area(size);
    return rules.power_of_two ? least_sum_of_powers(total, pages, area(rules.limit)) : total;
}

void SolverRun::improve(snug_effort effort, const SearchContext &context) {
    const bool is_best = effort == SNUG_EFFORT_BEST;
    const Budget budget{work_for(effort), scramble(request_.options.seed) + uint64_t(effort), is_best};
    if (!solution_.is_found()) {
        const Budget counted{budget.is_endless() ? kBestWork : budget.work, budget.seed, is_best};
        lay_out_first(effort, counted, context);
        if (!solution_.is_found() || !budget.is_endless()) return;
    }
    if (is_best) return search_thoroughly(budget, context);
    if (solution_.is_one_whole_page()) return shrink_the_page(budget, context);
    try_first_fit(effort, context);
    repaginate(effort, budget, context);
}

void SolverRun::lay_out_first(snug_effort effort, Budget budget, const SearchContext &context) {
    const Pagination first{budget, kPremiums[0], true, effort != SNUG_EFFORT_FAST};
    failure_ = paginate(request_, inventory_, first, context, solution_, arena_);
    if (!solution_.is_found() || context.algorithm != SNUG_ALGORITHM_AUTO) return;
    try_first_fit(effort, context);
    try_loose_items_first(budget, context);
}

void SolverRun::search_thoroughly(Budget budget, const SearchContext &context) {
    // The never-worse rules do not hold under a time limit, so the upright solver run need not keep up.
    if (budget.is_endless() && !allow_turns_) return;
    context.stop.keep_in_touch(context.observer);
    const bool was_one_page = solution_.is_one_whole_page();
    if (!was_one_page) {
        if (solution_.left_out_area > 0 || solution_.pages.size() > least_pages())
            proved_pages_ = strong_least_page_count(pool_of_all_pages(), request_.rules, arena_);
        if (!budget.is_endless()) repaginate(SNUG_EFFORT_BEST, budget, context);
        const Floor floor{least_pages(), least_area(least_pages(), false, false)};
        const Budget for_pages{budget.is_endless() ? budget.work : kBestPageSearchWork, budget.seed, true};
        search_pages(request_, inventory_, floor, for_pages, context, solution_, arena_);
    }
    if (solution_.is_one_whole_page() && (was_one_page || budget.is_endless())) {
        if (solution_.page_area > least_area(1, true, true))
            proved_area_ =
                strong_least_page_area(inventory_.pool, request_.rules, solution_.page_area, arena_);
        shrink_the_page(budget, context);
    }
    context.stop.keep_in_touch(nullptr);
}

// Where a page holds only a few items, filling each to the brim uses up the small ones that later pages need.
// Taking them strictly by falling area does not.
void SolverRun::try_first_fit(snug_effort effort, const SearchContext &context) {
    const Pool &pool = inventory_.pool;
    const size_t pages = solution_.pages.size();
    if (has_tried_first_fit_ || pages < 2 || pool.item_count > 24 * pages || pages <= least_pages()) return;
    // Plain passes also know groups and a limit on pages, but each of them looks at every kind.
    const size_t plain_work = pool.kinds.size() * pages;
    const bool is_all_placed = solution_.left_out_area == 0;
    if (plain_work > kMaxPlainChoice && (effort == SNUG_EFFORT_FAST || !is_all_placed)) return;
    has_tried_first_fit_ = true;
    if (plain_work > kMaxQuickPlainWork && is_all_placed) {
        const Round round{Rework::kFirstFit, {1, request_.options.seed}, 1, INT64_MAX, 1};
        context.stop.keep_in_touch(context.observer);
        run_round(round, request_, pool, context, solution_, arena_);
        context.stop.keep_in_touch(nullptr);
        return;
    }
    SearchContext plain = context;
    plain.algorithm = SNUG_ALGORITHM_MAXRECTS;
    try_pagination(request_, inventory_, {{0, 0}, 0, false, false}, plain, solution_, arena_);
}

// Groups and long items normally lead each page, but with too few pages they may crowd out more area.
void SolverRun::try_loose_items_first(Budget budget, const SearchContext &context) {
    const Size usual = request_.rules.largest_box();
    const auto leads = [&](const Kind &kind) { return kind.group != 0 || !fits(kind, usual); };
    if (solution_.left_out_area > 0 && std::ranges::any_of(inventory_.pool.kinds, leads))
        try_pagination(request_, inventory_, {budget, 0, false, false, true}, context, solution_, arena_);
}

void SolverRun::shrink_the_page(Budget budget, const SearchContext &context) {
    const Pool &pool = inventory_.pool;
    const Goal goal{.rules = request_.rules, .least_area = least_area(1, true, true)};
    if (pool.item_count == 0 || solution_.page_area <= goal.least_area) return;
    const Arena::Scope scope(arena_);
    Incumbent incumbent(arena_, pool);
    if (arena_.failed()) return;
    incumbent.demand(solution_.page_area);
    IncumbentCopier copier(incumbent, solution_, context.observer);
    SearchContext followed = context;
    if (context.observer) followed.observer = &copier;
    search(pool, goal, budget, followed, incumbent, arena_);
    copier.catch_up();
}

void SolverRun::repaginate(snug_effort effort, Budget budget, const SearchContext &context) {
    const size_t tries = effort == SNUG_EFFORT_DEFAULT ? kPremiums.size() - 1 : kPremiums.size();
    Random random(budget.seed);
    for (size_t i = 0; i < tries && !arena_.failed(); ++i) {
        const bool has_fewest_pages = solution_.left_out_area == 0 && solution_.pages.size() == least_pages();
        if (has_fewest_pages && solution_.page_area <= least_area(solution_.pages.size(), true, false))
            return;
        if (has_fewest_pages && i > 0 && effort == SNUG_EFFORT_DEFAULT) return;
        const int64_t work =
            effort == SNUG_EFFORT_DEFAULT
                ? std::min(budget.work + 40 * trial_work(inventory_.pool), kMaxDefaultPagesWork)
                : budget.work / int64_t(tries);
        try_pagination(request_, inventory_,
                       {{work, random.next(), budget.restarts}, kPremiums[i], false, true}, context,
                       solution_, arena_);
    }
    try_loose_items_first(budget, context);
}

} // namespace snug::detail
