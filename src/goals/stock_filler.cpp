#include "goals/stock_filler.h"

#include <numeric>

namespace snug::detail {

StockFiller::StockFiller(const Request &request, std::span<const snug_stock> stock, InnerCalls &calls,
                         Arena &arena)
    : request_(request), stock_(stock), calls_(calls), arena_(arena),
      has_costs_(std::ranges::any_of(stock, [](const snug_stock &kind) { return kind.cost > 0; })),
      refused_at_(arena.take<int64_t>(request.page_of_group.size() + 1, 0)) {
    const auto kinds = std::span(by_rate_).first(stock.size());
    std::iota(kinds.begin(), kinds.end(), 0U);
    std::ranges::sort(kinds, {}, [&](uint32_t kind) {
        const int64_t pixels = area(stock[kind].size);
        return std::tuple(cost_of(kind) / double(pixels), -pixels, kind);
    });
}

bool StockFiller::holds(uint32_t kind, uint32_t item) const {
    const Size size = request_.sizes[item];
    const Size room{stock_[kind].size.w - 2 * request_.options.border,
                    stock_[kind].size.h - 2 * request_.options.border};
    return area(size) == 0 || fits(size, room) || (request_.may_turn(item) && fits(transposed(size), room));
}

StockRank StockFiller::rank_of(std::span<const uint32_t> items, const StockPlan &plan) const {
    int64_t left_out = 0, pixels = 0;
    double cost = 0;
    for (size_t i = 0; i < items.size(); ++i)
        left_out += plan.at[i].page < 0 ? area(request_.sizes[items[i]]) : 0;
    for (const uint32_t kind : plan.pages) {
        cost += cost_of(kind);
        pixels += area(stock_[kind].size);
    }
    return {left_out, cost, pixels, plan.pages.size()};
}

bool StockFiller::fill(std::span<const uint32_t> items, StockCounts left, Strategy strategy,
                       StockPlan &plan) {
    std::ranges::fill(plan.at, snug_placement{0, 0, -1, false});
    plan.pages.clear();
    const auto use = [&](uint32_t kind, int32_t most) {
        const size_t before = plan.pages.size();
        ++attempt_;
        if (left[kind] > 0 && !fill_kind(kind, std::min(most, left[kind]), strategy.effort, items, plan))
            return false;
        left[kind] -= int32_t(plan.pages.size() - before);
        return true;
    };
    if (!use(strategy.first, strategy.first_pages)) return false;
    // A kind that was held back takes the rest only if no other can.
    const auto use_other = [&](uint32_t kind) { return kind == strategy.first || use(kind, INT32_MAX); };
    return std::ranges::all_of(by_rate(), use_other) && use(strategy.first, INT32_MAX);
}

// Their positions in `items`. Empty if they would not be worth a page.
List<uint32_t> StockFiller::waiting_for(uint32_t kind, std::span<const uint32_t> items,
                                        const StockPlan &plan) {
    List<uint32_t> waiting(arena_, items.size());
    if (arena_.failed()) return {};
    for (const uint32_t item : items)
        if (request_.group(item) != 0 && !holds(kind, item)) refused_at_[request_.group(item)] = attempt_;
    for (uint32_t i = 0; i < items.size(); ++i)
        if (plan.at[i].page < 0 && holds(kind, items[i]) && refused_at_[request_.group(items[i])] != attempt_)
            waiting.push(i);
    const auto takes_room = [&](uint32_t item) { return area(request_.sizes[item]) > 0; };
    if (std::ranges::any_of(items, takes_room) &&
        std::ranges::none_of(waiting, [&](uint32_t i) { return takes_room(items[i]); }))
        waiting.clear();
    return waiting;
}

bool StockFiller::fill_kind(uint32_t kind, int32_t max_pages, snug_effort effort,
                            std::span<const uint32_t> items, StockPlan &plan) {
    for (;;) {
        const Arena::Scope scope(arena_);
        const List<uint32_t> waiting = waiting_for(kind, items, plan);
        const std::span<Size> sizes = arena_.take<Size>(waiting.size());
        const std::span<bool> rotatable = arena_.take<bool>(waiting.size());
        const std::span<uint32_t> groups = arena_.take<uint32_t>(waiting.size());
        if (arena_.failed() || waiting.empty()) return !arena_.failed();
        for (size_t i = 0; i < waiting.size(); ++i) {
            sizes[i] = request_.sizes[items[waiting[i]]];
            rotatable[i] = request_.may_turn(items[waiting[i]]);
            groups[i] = request_.group(items[waiting[i]]);
        }
        snug_pack_options options = calls_.options_for(effort, 1.0 / 3);
        options.width = stock_[kind].size.w;
        options.height = stock_[kind].size.h;
        options.max_pages = max_pages;
        options.rotatable = rotatable.data();
        options.groups = options.groups ? groups.data() : nullptr;
        const InnerLayout layout(sizes, options);
        ++call_count_;
        if (layout.status == SNUG_ERROR_GROUP_TOO_LARGE) {
            refused_at_[groups[layout.error_item]] = attempt_;
            continue;
        }
        if (layout.status != SNUG_OK) return false;
        for (size_t i = 0; i < waiting.size(); ++i) {
            snug_placement &at = plan.at[waiting[i]] = layout.placements[i];
            if (at.page >= 0) at.page += int32_t(plan.pages.size());
        }
        for (size_t page = 0; page < layout.page_count; ++page) plan.pages.push(kind);
        return true;
    }
}

} // namespace snug::detail
