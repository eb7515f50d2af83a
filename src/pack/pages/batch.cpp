#include "pack/pages/batch.h"

namespace snug::detail {
namespace {

constexpr Size kNoPage{-1, -1};

size_t count_items(const Solution &whole, std::span<const uint32_t> numbers, std::span<const Kind> waiting) {
    size_t count = 0;
    for (const uint32_t number : numbers)
        for (const Run &run : whole.runs_on(number)) count += run.count;
    for (const Kind &kind : waiting) count += kind.count;
    return count;
}

} // namespace

Batch::Batch(const Request &request, const Pool &pool, const Solution &whole,
             std::span<const uint32_t> numbers, std::span<const Kind> waiting, Arena &arena)
    : request_(request), pool_(pool), numbers_(numbers), waiting_(waiting),
      may_close_pages_(whole.left_out_area == 0), item_count_(count_items(whole, numbers, waiting)),
      best_(arena, item_count_, numbers.size()), proposal_(arena, item_count_, numbers.size()) {
    if (arena.failed()) return;
    for (const uint32_t number : numbers) {
        best_.runs.append(whole.runs_on(number));
        best_.end_page(whole.pages[number].size);
    }
    first_cost_ = cost_ = cost_of(best_);
}

int64_t Batch::fill(size_t i) const { return pool_.area_of(runs(i)) + Pool({}, pins(i)).obstacle_area; }

Size Batch::roomiest_box(size_t i) const {
    const Size usual = rules().largest_box();
    return !is_gone(i) && fits(box(i), usual) ? usual : box(i);
}

bool Batch::is_loose(size_t i) const {
    return !is_gone(i) && !must_stay(i) &&
           std::ranges::all_of(runs(i), [&](const Run &run) { return pool_.kinds[run.kind].group == 0; });
}

std::optional<size_t> Batch::emptiest_loose_page() const {
    std::optional<size_t> emptiest;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < size(); ++i) {
        if (!is_loose(i) || fill(i) > least) continue;
        least = fill(i);
        emptiest = i;
    }
    return emptiest;
}

Batch::Cost Batch::cost_of(const Solution &solution) const {
    Cost cost{0, 0, solution.page_area, INT64_MAX};
    const int32_t gap = request_.options.gap;
    for (const Run &run : solution.runs) {
        const Size size = pool_.kinds[run.kind].size;
        cost[0] -= area(Size{size.w - gap, size.h - gap}) * run.count;
    }
    for (size_t i = 0; i < size(); ++i) {
        if (solution.pages[i].size.w == 0) continue;
        ++cost[1];
        cost[3] = std::min(cost[3], pool_.area_of(solution.runs_on(i)));
    }
    return cost;
}

Batch::Cost Batch::change() const {
    Cost change{};
    for (size_t i = 0; i < change.size(); ++i) change[i] = cost_[i] - first_cost_[i];
    return change;
}

void Batch::end_page() {
    const size_t i = proposal_.pages.size();
    const std::span<const Run> added =
        proposal_.runs.span().subspan(i == 0 ? 0 : proposal_.pages.back().runs_end);
    const Extent extent = pool_.extent_of(added, pins(i));
    if (extent.used.w == 0)
        return proposal_.end_page(must_stay(i) ? rules().empty_page() : may_close_pages_ ? Size{} : kNoPage);
    const std::optional<Size> around = rules().page_around(extent);
    // The item that excused a long page may have left it.
    proposal_.end_page(around.value_or(kNoPage));
}

void Batch::keep_page() {
    const size_t i = proposal_.pages.size();
    proposal_.runs.append(runs(i));
    proposal_.end_page(page(i));
}

bool Batch::end_proposal() {
    const Cost cost = cost_of(proposal_);
    const auto is_allowed = [](const Solution::Page &page) { return page.size.w != kNoPage.w; };
    if (cost >= cost_ || !std::ranges::all_of(proposal_.pages, is_allowed)) return false;
    cost_ = cost;
    std::swap(best_, proposal_);
    return true;
}

} // namespace snug::detail
