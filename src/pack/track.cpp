#include "pack/track.h"

#include "base/integer.h"
#include "pack/bounds.h"

#include <array>

namespace snug::detail {
namespace {

// How much large items should be favoured differs from set to set, so several premiums are tried.
constexpr std::array kPremiums{16, 64, 1024, 0};
constexpr int64_t kMostDefaultPagesWork = 120'000'000;

} // namespace

Track::Track(const Request &request, bool allow_turns, Arena &arena)
    : request_(request), arena_(arena), inventory_(take_inventory(request, allow_turns, arena)),
      solution_(arena, request, inventory_.pool) {}

int64_t Track::work_for(snug_effort effort) const {
    const Pool &pool = inventory_.pool;
    const int64_t trial = trial_work(pool);
    const auto items = int64_t(pool.item_count);
    if (effort == SNUG_EFFORT_FAST) return std::min<int64_t>(10'000 + trial + 60 * items, 4'000'000);
    if (effort != SNUG_EFFORT_DEFAULT) return 500'000'000 + 4 * trial;
    // One pass is nearly perfect on many small items. Where a few large ones dominate, only a search is.
    const int64_t grain = pool.grain();
    const int64_t for_large_items =
        std::max<int64_t>(20'000 * floor_sqrt(trial), 2'000'000) * 40 / std::max<int64_t>(grain, 40);
    // Around a handful of giants little is wasted, so each pixel that the others take counts.
    const int64_t giants = std::max<int64_t>(grain, 4);
    const int64_t for_giants = 120 * trial * 64 / giants / giants / giants;
    return std::min(for_large_items + for_giants + 2 * trial + 60 * items, 40'000'000 + 2 * trial);
}

bool Track::is_possible() const {
    const Size box = request_.rules.box_of(request_.rules.limit);
    return std::ranges::all_of(inventory_.pool.kinds, [&](const Kind &kind) { return fits(kind, box); });
}

size_t Track::least_pages() const {
    Pool pool = inventory_.pool;
    const Pool pinned({}, request_.pin_rects);
    pool.longest = {std::max(pool.longest.w, pinned.longest.w), std::max(pool.longest.h, pinned.longest.h)};
    return std::max({least_page_count(pool, request_.rules, pinned.obstacle_area),
                     size_t(request_.pinned_page_count), size_t{1}});
}

int64_t Track::least_area(size_t pages, bool all_fit, bool thorough) const {
    const PageRules &rules = request_.rules;
    if (rules.fixed_width && rules.fixed_height) return area(rules.limit) * int64_t(pages);
    if (pages == 1 && all_fit) return least_page_area(inventory_.pool, rules, thorough);
    int64_t total = 0;
    for (const Size size : request_.sizes) total += area(size);
    return total;
}

void Track::improve(snug_effort effort, const Workshop &workshop) {
    const Budget budget{work_for(effort), scramble(request_.options.seed) + uint64_t(effort)};
    if (!solution_.is_found()) {
        const Pagination first{budget, kPremiums[0], true, effort != SNUG_EFFORT_FAST};
        failure_ = paginate(request_, inventory_, first, workshop, solution_, arena_);
        if (solution_.is_found() && workshop.algorithm == SNUG_ALGORITHM_AUTO) {
            try_first_fit(workshop);
            try_loose_items_first(budget, workshop);
        }
    } else if (solution_.is_one_whole_page()) {
        shrink_the_page(budget, workshop);
    } else {
        repaginate(effort, budget, workshop);
    }
}

// Where a page holds only a few items, filling each to the brim uses up the small ones that later pages need.
// Taking them strictly by falling area does not.
void Track::try_first_fit(const Workshop &workshop) {
    const Pool &pool = inventory_.pool;
    const size_t pages = solution_.pages.size();
    if (pages < 2 || pool.item_count > 24 * pages || pool.kinds.size() * pages > kMostPlainChoice ||
        pages <= least_pages())
        return;
    Workshop plain = workshop;
    plain.algorithm = SNUG_ALGORITHM_MAXRECTS;
    try_pagination({{0, 0}, 0, false, false}, plain);
}

// Groups and long items normally lead each page, but with too few pages they may crowd out more area.
void Track::try_loose_items_first(Budget budget, const Workshop &workshop) {
    const Size usual = request_.rules.largest_box();
    const auto leads = [&](const Kind &kind) { return kind.group != 0 || !fits(kind, usual); };
    if (solution_.left_out_area > 0 && std::ranges::any_of(inventory_.pool.kinds, leads))
        try_pagination({budget, 0, false, false, true}, workshop);
}

void Track::try_pagination(const Pagination &pagination, const Workshop &workshop) {
    const Arena::Scope scope(arena_);
    Solution other(arena_, request_, inventory_.pool);
    if (arena_.failed()) return;
    paginate(request_, inventory_, pagination, workshop, other, arena_);
    if (other.beats(solution_)) solution_.copy_from(other);
}

void Track::shrink_the_page(Budget budget, const Workshop &workshop) {
    const Pool &pool = inventory_.pool;
    const Goal goal{.rules = request_.rules, .least_area = least_area(1, true, true)};
    if (pool.item_count == 0 || solution_.page_area <= goal.least_area) return;
    const Arena::Scope scope(arena_);
    Champion champion(arena_, pool);
    if (arena_.failed()) return;
    champion.demand(solution_.page_area);
    search(pool, goal, budget, workshop, champion, arena_);
    if (!champion.found()) return;
    solution_.clear();
    solution_.runs.append(champion.runs());
    solution_.end_page(champion.page());
    solution_.left_out_area = 0;
}

void Track::repaginate(snug_effort effort, Budget budget, const Workshop &workshop) {
    const size_t tries = effort == SNUG_EFFORT_DEFAULT ? kPremiums.size() - 1 : kPremiums.size();
    Random random(budget.seed);
    for (size_t i = 0; i < tries && !arena_.failed(); ++i) {
        const bool has_fewest_pages = solution_.left_out_area == 0 && solution_.pages.size() == least_pages();
        if (has_fewest_pages && solution_.page_area <= least_area(solution_.pages.size(), true, false))
            return;
        if (has_fewest_pages && i > 0 && effort == SNUG_EFFORT_DEFAULT) return;
        const int64_t work =
            effort == SNUG_EFFORT_DEFAULT
                ? std::min(budget.work + 24 * trial_work(inventory_.pool), kMostDefaultPagesWork)
                : budget.work / int64_t(tries);
        try_pagination({{work, random.next()}, kPremiums[i], false, true}, workshop);
    }
    try_loose_items_first(budget, workshop);
}

} // namespace snug::detail
