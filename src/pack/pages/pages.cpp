#include "pack/pages/pages.h"

#include "base/integer.h"
#include "pack/pages/first_fit.h"
#include "pack/pages/groups.h"
#include "pack/problem/bounds.h"

namespace snug::detail {
namespace {

constexpr size_t kMinChoice = 24; // kinds that a page chooses from

class Paginator {
  public:
    Paginator(const Request &request, const Inventory &inventory, const Pagination &pagination,
              const SearchContext &context, Solution &solution, Arena &arena)
        : request_(request), rules_(request.rules), inventory_(inventory), pool_(inventory.pool),
          pagination_(pagination), context_(context), solution_(solution), arena_(arena),
          random_(pagination.budget.seed), remaining_(request, pool_, arena),
          kinds_(arena, pool_.kinds.size()), full_area_(area(rules_.largest_box(pool_.longest))),
          page_count_(std::max<int64_t>(ceil_div(pool_.item_area, full_area_),
                                        int64_t(least_page_count(pool_, rules_, 0)))) {
        if (request.options.max_pages != 0)
            page_count_ = std::min<int64_t>(page_count_, request.options.max_pages);
        page_count_ = std::max<int64_t>(page_count_, 1);
    }

    Failure run() {
        while (!arena_.failed() && needs_a_page()) {
            if (!pagination_.is_first && context_.stop.is_due()) return {};
            const Arena::Scope scope(arena_);
            if (try_as_last_page()) continue;
            if (const Failure failure = add_full_page()) return failure;
        }
        if (arena_.failed()) return kOutOfMemory;
        solution_.left_out_area = 0;
        const int32_t gap = request_.options.gap;
        for (uint32_t i = 0; remaining_.items_left() > 0 && i < pool_.kinds.size(); ++i)
            solution_.left_out_area +=
                area(Size{pool_.kinds[i].size.w - gap, pool_.kinds[i].size.h - gap}) * remaining_.count_of(i);
        return {};
    }

  private:
    int32_t page_number() const { return int32_t(solution_.pages.size()); }
    int32_t pages_allowed() const {
        return request_.options.max_pages == 0 ? INT32_MAX : request_.options.max_pages - page_number();
    }
    bool needs_a_page() const {
        return page_number() < std::max(request_.pinned_page_count, 1) ||
               (remaining_.items_left() > 0 && pages_allowed() > 0);
    }
    // Pages beyond those expected share one more budget at most.
    Budget budget(int64_t quarters) {
        const auto searched = int64_t(solution_.pages.size() - repeated_pages_);
        // Few kinds make few different pages, and the others are copies.
        const int64_t expected = std::min(page_count_, 2 * int64_t(pool_.kinds.size()) + 2);
        const int64_t shares = searched > expected + 2 ? searched * searched / expected : expected;
        return {pagination_.budget.work / shares * quarters / 4, random_.next(), pagination_.budget.restarts};
    }

    // Moves them from the remaining items to the page under way.
    void take_runs(std::span<const Run> runs) {
        for (const Run &run : runs) remaining_.remove(run.kind, run.count);
        solution_.runs.append(runs);
    }

    bool try_as_last_page() {
        const auto tied = remaining_.tied_groups();
        if (remaining_.area_left() > full_area_ || (!tied.empty() && tied.back().page > page_number()))
            return false;
        const bool is_untouched = page_number() == 0;
        kinds_.clear();
        if (!is_untouched && remaining_.items_left() > 0) remaining_.list_all(kinds_);
        const Pool pool = is_untouched ? pool_ : Pool(kinds_.span(), request_.pins_on(page_number()));
        if (pool.item_count == 0) {
            solution_.end_page(page_around({}));
            return true;
        }
        const Goal goal{.rules = rules_,
                        .least_area = least_page_area(pool, rules_, pagination_.is_thorough)};
        if (goal.least_area == INT64_MAX || least_page_count(pool, rules_, 0) > 1) return false;
        const std::optional<PageLayout> found = search(pool, goal, budget(4), context_, arena_);
        if (!found) return false;
        take_runs(is_untouched ? found->runs : pool.by_source(found->runs));
        solution_.end_page(found->page);
        return true;
    }

    // The loose items must be worth at least half a page.
    bool lets_groups_wait() {
        if (!pagination_.favours_loose_items || !remaining_.groups_tied_to(page_number()).empty())
            return false;
        const Size usual = rules_.largest_box();
        kinds_.clear();
        remaining_.list_loose(choice(), usual, false, kinds_);
        int64_t loose_area = 0;
        for (const Kind &kind : kinds_) loose_area += fits(kind, usual) ? area(kind.size) * kind.count : 0;
        return 2 * loose_area >= area(usual);
    }

    Failure add_full_page() {
        const size_t first_run = solution_.runs.size();
        const PageStart start =
            lets_groups_wait()
                ? PageStart{rules_.largest_page(Pool({}, request_.pins_on(page_number())).longest), {}, {}}
                : start_page(page_number(), request_, remaining_, pool_.kinds.size(), budget(4), context_,
                             arena_);
        if (arena_.failed()) return kOutOfMemory;
        if (start.unplaceable_kind)
            return {SNUG_ERROR_GROUP_TOO_LARGE, "no way was found to put a group on one page",
                    inventory_.members[pool_.kinds[*start.unplaceable_kind].source]};
        take_runs(start.runs);
        fill_with_loose_items(rules_.box_of(start.page), start.runs);
        if (arena_.failed()) return kOutOfMemory;

        Size page = page_around(solution_.runs.span().subspan(first_run), start.page);
        if (pagination_.is_thorough && !(rules_.fixed_width && rules_.fixed_height)) shrink(first_run, page);
        solution_.end_page(page);
        if (start.runs.empty() && page_number() > request_.pinned_page_count) repeat(first_run, page);
        return {};
    }

    // Every page sees all the kinds for as long as that is affordable. A plain pass spends least on each.
    size_t choice() const {
        const bool is_plain = context_.algorithm != SNUG_ALGORITHM_AUTO;
        const size_t over_all_pages = is_plain ? 40'000'000 : pagination_.is_thorough ? 1'500'000 : 400'000;
        return std::max(kMinChoice, std::max(over_all_pages, 4 * pool_.item_count) / size_t(page_count_));
    }

    void fill_with_loose_items(Size box, std::span<const Run> placed) {
        const std::span<const Rect> pins = request_.pins_on(page_number());
        List<Rect> obstacles(arena_, pins.size() + placed.size());
        if (arena_.failed()) return;
        obstacles.append(pins);
        for (const Run &run : placed) obstacles.push(bounds(run, pool_.kinds[run.kind]));
        if (pagination_.first_fit_bits > 0) {
            FreeRects free(arena_, context_.kernels, remaining_.items_left() + obstacles.size());
            if (arena_.failed()) return;
            free.reset(box, pool_.shortest);
            for (const Rect &obstacle : obstacles) free.occupy(obstacle);
            return fill_first_fit(free, pool_, remaining_, pagination_.first_fit_bits, solution_.runs);
        }

        kinds_.clear();
        remaining_.list_loose(choice(), box, context_.algorithm != SNUG_ALGORITHM_AUTO, kinds_);
        if (kinds_.empty()) return;
        const Pool pool(kinds_.span(), obstacles.span());
        const bool all_may_fit = remaining_.area_left() / full_area_ < pages_allowed() && pages_allowed() > 1;
        const Goal goal{.aim = Goal::Aim::kFullestPage,
                        .rules = rules_,
                        .box = box,
                        .premium = all_may_fit ? pagination_.premium : 0};
        if (const auto found = search(pool, goal, budget(4), context_, arena_))
            take_runs(pool.by_source(found->runs));
    }

    Size page_around(std::span<const Run> runs, std::optional<Size> largest = {}) const {
        const Extent extent = pool_.extent_of(runs, request_.pins_on(page_number()));
        if (extent.used.w == 0) return rules_.empty_page();
        return rules_.page_around(extent).value_or(largest.value_or(rules_.limit));
    }

    // Lists the kinds on the page that begins at `first_run`, with their counts there.
    void list_page(size_t first_run) {
        kinds_.clear();
        List<Kind> listed(arena_, solution_.runs.size() - first_run);
        if (arena_.failed()) return;
        for (const Run &run : solution_.runs.span().subspan(first_run))
            listed.push(pool_.listed(run.kind, run.count));
        kinds_.append(merge_equal(listed.span()));
    }

    void shrink(size_t first_run, Size &page) {
        list_page(first_run);
        const Pool pool(kinds_.span(), request_.pins_on(page_number()));
        // Filling had a wider choice of items, so a page that is nearly full cannot be bettered.
        if (kinds_.empty() || (pool.item_area + pool.obstacle_area) * 64 > area(rules_.box_of(page)) * 63)
            return;
        const Goal goal{
            .rules = rules_, .least_area = least_page_area(pool, rules_, false), .area_to_beat = area(page)};
        const std::optional<PageLayout> found = search(pool, goal, budget(2), context_, arena_);
        if (!found) return;
        page = found->page;
        solution_.runs.truncate(first_run);
        solution_.runs.append(pool.by_source(found->runs));
    }

    // Where the same items are left many times over, the same page serves again. The last ones are left for a
    // search, which may mix them better.
    void repeat(size_t first_run, Size page) {
        list_page(first_run);
        int32_t copies = kinds_.empty() ? 0 : pages_allowed();
        for (const Kind &kind : kinds_)
            copies = std::min(copies, remaining_.count_of(kind.source) / kind.count - 2);
        const std::span<const Run> runs = solution_.runs.span().subspan(first_run);
        for (; copies > 0; --copies) {
            take_runs(runs);
            ++repeated_pages_;
            solution_.end_page(page);
        }
    }

    const Request &request_;
    const PageRules &rules_;
    const Inventory &inventory_;
    const Pool &pool_;
    const Pagination &pagination_;
    const SearchContext &context_;
    Solution &solution_;
    Arena &arena_;
    Random random_;
    RemainingItems remaining_;
    List<Kind> kinds_; // of the search under way
    size_t repeated_pages_ = 0;
    int64_t full_area_;
    int64_t page_count_; // as expected
};

} // namespace

SNUG_COLD Failure paginate(const Request &request, const Inventory &inventory, const Pagination &pagination,
                           const SearchContext &context, Solution &solution, Arena &arena) {
    const Arena::Scope scope(arena);
    solution.clear();
    return Paginator(request, inventory, pagination, context, solution, arena).run();
}

SNUG_COLD void try_pagination(const Request &request, const Inventory &inventory,
                              const Pagination &pagination, const SearchContext &context, Solution &solution,
                              Arena &arena) {
    const Arena::Scope scope(arena);
    Solution other(arena, request, inventory.pool);
    if (arena.failed()) return;
    paginate(request, inventory, pagination, context, other, arena);
    if (other.beats(solution)) solution.copy_from(other);
}

} // namespace snug::detail
