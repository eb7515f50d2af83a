#include "pack/solver_run.h"

#include "base/integer.h"
#include "pack/pages/page_search.h"
#include "pack/problem/bounds.h"

namespace snug::detail {
namespace {

constexpr int64_t kMaxDefaultPagesWork = 120'000'000;
constexpr uint32_t kQuickFirstFit = 6; // see fill_first_fit
constexpr int64_t kBestWork = 500'000'000;
constexpr int64_t kBestPageSearchWork = 250'000'000;

} // namespace

SolverRun::SolverRun(const Request &request, bool allow_turns, Arena &arena)
    : request_(request), allow_turns_(allow_turns), arena_(arena),
      inventory_(take_inventory(request, allow_turns,
                                request.options.algorithm == SNUG_ALGORITHM_AUTO
                                    ? std::nullopt
                                    : std::optional(request.options.order),
                                arena)),
      solution_(arena, request, inventory_.pool) {}

// A search for a proof needs the time for itself.
bool SolverRun::is_endless() const {
    return request_.options.effort == SNUG_EFFORT_BEST && request_.options.time_limit > 0;
}

SNUG_COLD int64_t SolverRun::work_for(snug_effort effort) const {
    const Pool &pool = inventory_.pool;
    const int64_t trial = trial_work(pool);
    // The first layout takes more if it is poor; see AnnealingLoop::work_allowed.
    if (effort == SNUG_EFFORT_FAST) return std::min<int64_t>(3000 + trial / 4, 4'000'000);
    if (effort != SNUG_EFFORT_DEFAULT) return is_endless() ? Budget::kEndless : kBestWork + 4 * trial;
    // One pass is nearly perfect on many small items. Where a few large ones dominate, only a search is.
    const int64_t grain = pool.grain();
    const int64_t for_large_items =
        (int64_t{1000} * tuning.default_base + 16 * floor_sqrt(trial) * tuning.default_root) *
        tuning.default_grain / (grain + tuning.default_grain);
    // Around a handful of giants little is wasted, so each pixel that the others take counts.
    const int64_t giants = std::max<int64_t>(grain, 4);
    const int64_t for_giants = std::min<int64_t>(trial * tuning.default_giants / giants / giants, 40'000'000);
    return for_large_items + for_giants + trial * tuning.default_trials / 16;
}

SNUG_COLD bool SolverRun::is_possible() const {
    const Size box = request_.rules.box_of(request_.rules.limit);
    return std::ranges::all_of(inventory_.pool.kinds, [&](const Kind &kind) { return fits(kind, box); });
}

size_t SolverRun::least_pages() const { return std::max(quick_least_pages(), proved_pages_); }

// Pins excuse a long page as items do.
SNUG_COLD Pool SolverRun::pool_of_all_pages() const {
    Pool pool = inventory_.pool;
    const Pool pinned({}, request_.pin_rects);
    pool.longest = {std::max(pool.longest.w, pinned.longest.w), std::max(pool.longest.h, pinned.longest.h)};
    return pool;
}

SNUG_COLD size_t SolverRun::quick_least_pages() const {
    const int64_t pinned_area = Pool({}, request_.pin_rects).obstacle_area;
    return std::max({least_page_count(pool_of_all_pages(), request_.rules, pinned_area),
                     size_t(request_.pinned_page_count), size_t{1}});
}

SNUG_COLD int64_t SolverRun::least_area(size_t pages, bool all_fit, bool thorough) const {
    const PageRules &rules = request_.rules;
    if (rules.fixed_width && rules.fixed_height) return area(rules.limit) * int64_t(pages);
    if (pages == 1 && all_fit) {
        if (thorough && least_one_page_area_ == 0)
            least_one_page_area_ = least_page_area(inventory_.pool, rules, true);
        return least_one_page_area_ > 0 ? least_one_page_area_
                                        : least_page_area(inventory_.pool, rules, false);
    }
    int64_t total = 0;
    for (const Size size : request_.sizes) total += area(size);
    return rules.power_of_two ? least_sum_of_powers(total, pages, area(rules.limit)) : total;
}

SNUG_COLD void SolverRun::improve(snug_effort effort, const SearchContext &context) {
    const bool is_best = effort == SNUG_EFFORT_BEST;
    const Budget budget{work_for(effort), scramble(request_.options.seed) + uint64_t(effort), is_best};
    if (!solution_.is_found()) {
        const Budget counted{budget.is_endless() ? kBestWork : budget.work, budget.seed, is_best};
        lay_out_first(effort, counted, context);
        if (!solution_.is_found() || !budget.is_endless()) return;
    }
    if constexpr (kHasBestEffort)
        if (is_best) return search_thoroughly(budget, context);
    if (solution_.is_one_whole_page()) {
        shrink_the_page(budget, context);
    } else {
        if (inventory_.pool.kinds.size() > 1U << kQuickFirstFit) try_first_fit(effort, context);
        repaginate(effort, budget, context);
    }
    try_plain_passes(context);
}

SNUG_COLD void SolverRun::lay_out_first(snug_effort effort, Budget budget, const SearchContext &context) {
    const Pagination first{budget, kPremiums[0], true, effort != SNUG_EFFORT_FAST};
    failure_ = paginate(request_, inventory_, first, context, solution_, arena_);
    if (!solution_.is_found()) return;
    if (context.algorithm != SNUG_ALGORITHM_AUTO) {
        // In most orders, bars that lie come to rest on bars that stand, and the page is mostly air.
        const bool is_mostly_air = solution_.page_area / 3 > least_area(solution_.pages.size(), false, false);
        if (is_mostly_air && request_.options.order != SNUG_ORDER_INPUT)
            try_plain_pass(SNUG_ORDER_HEIGHT, context);
        return;
    }
    try_first_fit(effort, context);
    try_loose_items_first(budget, context);
}

#ifndef SNUGPACK_LIGHT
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
            least_one_page_area_ =
                strong_least_page_area(inventory_.pool, request_.rules, solution_.page_area, arena_);
        shrink_the_page(budget, context);
    }
    context.stop.keep_in_touch(nullptr);
}
#endif

SNUG_COLD void SolverRun::try_first_fit(snug_effort effort, const SearchContext &context) {
    const size_t pages = solution_.pages.size();
    if (pages > least_pages() && inventory_.pool.item_count <= size_t(tuning.first_fit_items) * pages)
        try_pagination(request_, inventory_,
                       {.budget = {0, 0},
                        .premium = 0,
                        .is_first = false,
                        .is_thorough = false,
                        .first_fit_bits = effort == SNUG_EFFORT_FAST ? kQuickFirstFit : 12},
                       context, solution_, arena_);
}

// The search is tuned on usual sets. Where it ends over 2% above the lower bound, the set may be one that
// suits a plain pass.
SNUG_COLD void SolverRun::try_plain_passes(const SearchContext &context) {
    constexpr size_t kMaxItemsTimesPages = 100'000;
    const size_t items = inventory_.pool.item_count, pages = solution_.pages.size();
    const int64_t least = least_area(pages, solution_.left_out_area == 0, true);
    const bool is_poor =
        solution_.left_out_area > 0 || pages > least_pages() || solution_.page_area > least + least / 50;
    if (tuning.plain_passes == 0 || !is_poor || items * pages > kMaxItemsTimesPages) return;
    SearchContext plain = context;
    for (const snug_algorithm algorithm :
         {SNUG_ALGORITHM_MAXRECTS, SNUG_ALGORITHM_SKYLINE, SNUG_ALGORITHM_GUILLOTINE}) {
        plain.algorithm = algorithm;
        for (int order = SNUG_ORDER_AREA; order < SNUG_ORDER_INPUT; ++order)
            try_plain_pass(snug_order(order), plain);
    }
}

SNUG_COLD void SolverRun::try_plain_pass(snug_order order, const SearchContext &context) {
    const Arena::Scope scope(arena_);
    const Inventory plain = take_inventory(request_, allow_turns_, order, arena_);
    Solution other(arena_, request_, plain.pool);
    const std::span<uint32_t> kind_of_item = arena_.take<uint32_t>(request_.sizes.size());
    if (arena_.failed()) return;
    paginate(request_, plain, {{0, 0}, 0, false, false}, context, other, arena_);
    if (!other.beats(solution_)) return;
    for (uint32_t i = 0; const Kind &kind : inventory_.pool.kinds) {
        for (const uint32_t item : inventory_.members.subspan(kind.source, kind.count))
            kind_of_item[item] = i;
        ++i;
    }
    for (Run &run : other.runs) run.kind = kind_of_item[plain.members[plain.pool.kinds[run.kind].source]];
    solution_.copy_from(other);
}

// Groups and long items normally lead each page, but with too few pages they may crowd out more area.
SNUG_COLD void SolverRun::try_loose_items_first(Budget budget, const SearchContext &context) {
    const Size usual = request_.rules.largest_box();
    const auto leads = [&](const Kind &kind) { return kind.group != 0 || !fits(kind, usual); };
    if (solution_.left_out_area > 0 && std::ranges::any_of(inventory_.pool.kinds, leads))
        try_pagination(request_, inventory_, {budget, 0, false, false, true}, context, solution_, arena_);
}

SNUG_COLD void SolverRun::shrink_the_page(Budget budget, const SearchContext &context) {
    const Pool &pool = inventory_.pool;
    if (pool.item_count == 0) return;
    const Arena::Scope scope(arena_);
    const Goal goal{.rules = request_.rules,
                    .least_area = least_area(1, true, true),
                    .area_to_beat = solution_.page_area,
                    .is_whole_layout = true};
    const std::optional<PageLayout> found = search(pool, goal, budget, context, arena_);
    if (!found) return;
    solution_.clear();
    solution_.runs.append(found->runs);
    solution_.end_page(found->page);
    solution_.left_out_area = 0;
}

SNUG_COLD void SolverRun::repaginate(snug_effort effort, Budget budget, const SearchContext &context) {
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
        // Unlike one page's search, this has the time for beam restarts at the default effort too.
        try_pagination(request_, inventory_, {{work, random.next(), true}, kPremiums[i], false, true},
                       context, solution_, arena_);
    }
    try_loose_items_first(budget, context);
}

} // namespace snug::detail
