// snug_pack_stock: the best of several greedy layouts, and then a large neighbourhood search, which gives a
// few pages back to the stock and lays their items out again.
#include "base/integer.h"
#include "base/random.h"
#include "goals/stock_filler.h"
#include "pack/problem/output.h"

#include <cmath>
#include <numeric>

namespace snug::detail {
namespace {

constexpr size_t kMaxPagesRedone = 3;
constexpr size_t kMaxLeftOutRetried = 1024;
constexpr int64_t kCalls = 60, kCallsAtBest = 400, kMaxPagesCounted = 500;

class StockSearch {
  public:
    StockSearch(const Request &request, std::span<const snug_stock> stock, Arena &arena)
        : request_(request), stock_(stock), arena_(arena), calls_(request.options),
          filler_(request, stock, calls_, arena), random_(request.options.seed),
          all_(arena.take<uint32_t>(request.sizes.size())), plan_(arena, request.sizes.size()) {
        std::iota(all_.begin(), all_.end(), 0U);
    }

    Failure run(snug_layout &out) {
        for (const uint32_t item : all_)
            if (std::ranges::none_of(filler_.by_rate(),
                                     [&](uint32_t kind) { return filler_.holds(kind, item); }))
                return {SNUG_ERROR_ITEM_TOO_LARGE, "an item is larger than every page of the stock", item};
        if (!lay_out_all()) return kOutOfMemory;
        const int64_t pages = std::min(int64_t(plan_.pages.size()), kMaxPagesCounted);
        const int64_t most = filler_.call_count() + 4 * pages +
                             (calls_.top_effort() == SNUG_EFFORT_BEST ? kCallsAtBest : kCalls);
        // With one or two pages, further rounds would repeat the first.
        for (size_t round = 0;
             filler_.call_count() < most && (round < 3 || plan_.pages.size() > 2) && !calls_.should_stop();
             ++round) {
            const int64_t before = filler_.call_count();
            if (!redo_some_pages(round)) return kOutOfMemory;
            if (filler_.call_count() == before) break;
            calls_.set_progress({0.99 * std::min(double(filler_.call_count()) / double(most), 1.0), waste(),
                                 plan_.pages.size()});
        }
        return write(out);
    }

  private:
    StockCounts counts_left() const {
        StockCounts left{};
        for (size_t kind = 0; kind < stock_.size(); ++kind)
            left[kind] = stock_[kind].count == 0 ? INT32_MAX : stock_[kind].count;
        for (const uint32_t kind : plan_.pages) --left[kind];
        return left;
    }

    // Keeps the better of the two in `best`.
    bool try_strategy(std::span<const uint32_t> items, const StockCounts &left,
                      StockFiller::Strategy strategy, StockPlan &best, StockPlan &other) {
        if (!filler_.fill(items, left, strategy, other)) return false;
        if (filler_.rank_of(items, other) < filler_.rank_of(items, best)) std::swap(best, other);
        return true;
    }

    bool lay_out_all() {
        const StockCounts left = counts_left();
        StockPlan other(arena_, all_.size());
        StockFiller::Strategy best{filler_.by_rate()[0], INT32_MAX, SNUG_EFFORT_FAST};
        if (arena_.failed() || !filler_.fill(all_, left, best, plan_)) return false;
        int64_t item_area = 0;
        for (const Size size : request_.sizes) item_area += area(size);
        for (const uint32_t kind : filler_.by_rate()) {
            // With as many pages as it takes, and with only those that the items can fill.
            const auto full_pages =
                int32_t(std::min<int64_t>(item_area / area(stock_[kind].size), INT32_MAX));
            for (const int32_t pages : {kind == filler_.by_rate()[0] ? 0 : INT32_MAX, full_pages}) {
                const StockFiller::Strategy strategy{kind, pages, SNUG_EFFORT_FAST};
                const StockRank before = filler_.rank_of(all_, plan_);
                if (pages > 0 && !calls_.should_stop() && !try_strategy(all_, left, strategy, plan_, other))
                    return false;
                if (filler_.rank_of(all_, plan_) < before) best = strategy;
            }
        }
        best.effort = calls_.top_effort();
        return best.effort == SNUG_EFFORT_FAST || calls_.should_stop() ||
               try_strategy(all_, left, best, plan_, other);
    }

    // At first those that waste the most of their cost, and then any, but mostly with the worst.
    std::span<const uint32_t> choose_pages(size_t round) {
        const std::span<int64_t> covered = arena_.take<int64_t>(plan_.pages.size(), 0);
        const std::span<uint32_t> pages = arena_.take<uint32_t>(plan_.pages.size());
        if (arena_.failed()) return {};
        for (const uint32_t item : all_)
            if (plan_.at[item].page >= 0) covered[size_t(plan_.at[item].page)] += area(request_.sizes[item]);
        std::iota(pages.begin(), pages.end(), 0U);
        const size_t count = std::min(round % kMaxPagesRedone + 1, pages.size());
        std::ranges::partial_sort(pages, pages.begin() + ptrdiff_t(count), {}, [&](uint32_t page) {
            const uint32_t kind = plan_.pages[page];
            return std::pair(
                filler_.cost_of(kind) * (double(covered[page]) / double(area(stock_[kind].size)) - 1), page);
        });
        // A partial sort leaves the rest in an order that differs between libraries.
        std::ranges::sort(pages.subspan(count));
        for (size_t i = round < kMaxPagesRedone ? count : size_t(count > 1 && random_.one_in(2)); i < count;
             ++i)
            std::swap(pages[i], pages[i + random_.below(pages.size() - i)]);
        std::ranges::sort(pages.first(count));
        return pages.first(count);
    }

    bool redo_some_pages(size_t round) {
        const Arena::Scope scope(arena_);
        const std::span<const uint32_t> pages = choose_pages(round);
        List<uint32_t> items(arena_, all_.size());
        if (arena_.failed()) return false;
        const bool retries_left_out =
            size_t(std::ranges::count(plan_.at, -1, &snug_placement::page)) <= kMaxLeftOutRetried;
        for (const uint32_t item : all_)
            if (const int32_t page = plan_.at[item].page;
                page < 0 ? retries_left_out : std::ranges::binary_search(pages, uint32_t(page)))
                items.push(item);
        StockPlan best(arena_, items.size()), other(arena_, items.size());
        if (arena_.failed()) return false;
        StockCounts left = counts_left();
        for (size_t i = 0; i < items.size(); ++i) best.at[i] = plan_.at[items[i]];
        for (const uint32_t page : pages) {
            best.pages.push(plan_.pages[page]);
            ++left[plan_.pages[page]];
        }
        const StockRank before = filler_.rank_of(items.span(), best);
        const snug_effort effort = std::min(calls_.top_effort(), SNUG_EFFORT_DEFAULT);
        for (const uint32_t kind : filler_.by_rate()) {
            const auto &[left_out, cost, pixels, page_count] = before;
            if (left[kind] == 0 || (left_out == 0 && filler_.cost_of(kind) > cost) || calls_.should_stop())
                continue;
            const int32_t first_pages = pages.size() > 1 && random_.one_in(2) ? 1 : INT32_MAX;
            if (!try_strategy(items.span(), left, {kind, first_pages, effort}, best, other)) return false;
        }
        if (filler_.rank_of(items.span(), best) < before) replace(pages, items.span(), best);
        return true;
    }

    void replace(std::span<const uint32_t> pages, std::span<const uint32_t> items, const StockPlan &with) {
        for (snug_placement &at : plan_.at)
            if (at.page >= 0)
                at.page -= int32_t(std::ranges::lower_bound(pages, uint32_t(at.page)) - pages.begin());
        size_t kept = 0;
        for (uint32_t page = 0; page < plan_.pages.size(); ++page)
            if (!std::ranges::binary_search(pages, page)) plan_.pages[kept++] = plan_.pages[page];
        plan_.pages.truncate(kept);
        plan_.pages.append(with.pages.span());
        for (size_t i = 0; i < items.size(); ++i) {
            snug_placement &at = plan_.at[items[i]] = with.at[i];
            if (at.page >= 0) at.page += int32_t(kept);
        }
    }

    double waste() const {
        const auto [left_out, cost, pixels, page_count] = filler_.rank_of(all_, plan_);
        return pixels == 0 ? 0 : waste_of(request_, pixels, left_out);
    }

    // Of kinds with one size, the cheaper count as used first.
    double total_cost() const {
        StockCounts used{};
        double cost = 0;
        for (const uint32_t page_kind : plan_.pages) {
            const uint32_t kind = *std::ranges::find_if(filler_.by_rate(), [&](uint32_t other) {
                const snug_stock &each = stock_[other];
                return fits(each.size, stock_[page_kind].size) && fits(stock_[page_kind].size, each.size) &&
                       (each.count == 0 || used[other] < each.count);
            });
            ++used[kind];
            cost += filler_.cost_of(kind);
        }
        return cost;
    }

    Failure write(snug_layout &out) {
        if (!allocate_layout(request_, plan_.pages.size(), out)) return kOutOfMemory;
        std::ranges::copy(plan_.at, out.placements);
        for (size_t page = 0; page < plan_.pages.size(); ++page)
            out.pages[page] = stock_[plan_.pages[page]].size;
        out.left_out_count = size_t(std::ranges::count(plan_.at, -1, &snug_placement::page));
        out.waste = waste();
        out.cost = total_cost();
        for (const Size size : request_.sizes) out.lower_bound_area += area(size);
        const int64_t largest =
            area(std::ranges::max(stock_, {}, [](const snug_stock &kind) { return area(kind.size); }).size);
        out.lower_bound_pages = size_t(ceil_div(out.lower_bound_area, largest));
        out.stopped_early = calls_.was_stopped();
        calls_.set_progress({1, out.waste, out.page_count});
        return {};
    }

    const Request &request_;
    std::span<const snug_stock> stock_;
    Arena &arena_;
    InnerCalls calls_;
    StockFiller filler_;
    Random random_;
    std::span<uint32_t> all_; // the items' numbers
    StockPlan plan_;
};

Failure check_stock(const snug_stock *stock, size_t count, snug_pack_options options) {
    if (!stock || count < 1 || count > SNUG_MAX_STOCK)
        return {SNUG_ERROR_INVALID_ARGUMENT, "a stock has 1 to 64 kinds of page"};
    if (options.width != 0 || options.height != 0 || options.max_pages != 0 || options.pin_count > 0 ||
        options.custom_order)
        return {SNUG_ERROR_CONTRADICTION, "a stock allows no fixed side, page count, pins or custom order"};
    for (const snug_stock &kind : std::span(stock, count)) {
        if (kind.size.w < 1 || kind.size.h < 1 || kind.count < 0 || !std::isfinite(kind.cost) ||
            kind.cost < 0)
            return {SNUG_ERROR_INVALID_ARGUMENT,
                    "a page of the stock needs sides of at least 1, and no negative count or cost"};
        options.width = kind.size.w;
        options.height = kind.size.h;
        if (PageRules rules; const Failure failure = read_rules(options, rules)) return failure;
    }
    return {};
}

Failure pack_stock(const Size *sizes, size_t count, const snug_stock *stock, size_t stock_count,
                   const snug_pack_options &options, snug_layout &out) {
    if (const Failure failure = check_call(sizes, count, options)) return failure;
    if (const Failure failure = check_stock(stock, stock_count, options)) return failure;
    Memory memory(options.allocator);
    Arena arena(memory);
    Request request{{sizes, count}, options};
    if (const Failure failure = prepare(request, arena); failure || count == 0) return failure;
    StockSearch search(request, {stock, stock_count}, arena);
    return arena.failed() ? kOutOfMemory : search.run(out);
}

} // namespace
} // namespace snug::detail

snug_status snug_pack_stock(const snug_size *sizes, size_t count, const snug_stock *stock, size_t stock_count,
                            const snug_pack_options *options, snug_layout *out) {
    return snug::detail::fill_result(out, snug_layout_free, [&](snug_layout &result) {
        return snug::detail::pack_stock(sizes, count, stock, stock_count,
                                        options ? *options : snug_pack_defaults(), result);
    });
}
