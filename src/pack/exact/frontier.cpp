#include "pack/exact/frontier.h"

#include "base/integer.h"

namespace snug::detail::exact {
namespace {

// Along x, or along y if `transpose`.
int32_t longest_row(const Pool &pool, bool transpose) {
    int32_t length = 0;
    for (const Kind &kind : pool.kinds)
        length += kind.count * transposed(kind.size, transpose && !kind.turnable).w;
    return length;
}

Sums rows_up_to(int32_t most, const Pool &pool, bool transpose, Arena &arena) {
    Sums sums(arena, most);
    if (arena.failed()) return sums;
    for (const Kind &kind : pool.kinds) {
        const Size size = transposed(kind.size, transpose);
        for (int i = 0; i < kind.count; ++i) sums.extend(size.w, kind.turnable ? size.h : size.w);
    }
    return sums;
}

bool is_symmetric(const Pool &pool) {
    const auto count_of = [&](Size size) {
        int count = 0;
        for (const Kind &kind : pool.kinds)
            count += !kind.turnable && kind.size.w == size.w && kind.size.h == size.h ? kind.count : 0;
        return count;
    };
    return std::ranges::all_of(
        pool.kinds, [&](const Kind &kind) { return count_of(kind.size) == count_of(transposed(kind.size)); });
}

} // namespace

Frontier::Frontier(const Pool &pool, const PageRules &rules, int64_t area_to_beat, Arena &arena)
    : pool_(pool), rules_(rules), most_{std::min(rules.box_of(rules.limit).w, longest_row(pool, false)),
                                        std::min(rules.box_of(rules.limit).h, longest_row(pool, true))},
      heights_(rows_up_to(most_.h, pool, true, arena)), is_symmetric_(is_symmetric(pool)) {
    const Sums widths = rows_up_to(most_.w, pool, false, arena);
    if (arena.failed()) return;
    const auto for_each_lowest = [&](auto visit) {
        for (int32_t w = widths.at_least(pool.least_box.w); w != Sums::kNone; w = widths.at_least(w + 1)) {
            const Size box{w, heights_.at_least(int32_t(std::min<int64_t>(least_height_at(w), Sums::kNone)))};
            if (page_area(box) < area_to_beat) visit(box);
        }
    };
    size_t count = 0;
    for_each_lowest([&](Size) { ++count; });
    lowest_ = List<Size>(arena, count);
    largest_ = List<Size>(arena, count);
    if (!arena.failed()) for_each_lowest([&](Size box) { lowest_.push(box); });
}

int64_t Frontier::least_height_at(int32_t width) const {
    auto height = std::max<int64_t>(ceil_div<int64_t>(pool_.item_area, width), pool_.least_box.h);
    if (width >= pool_.longest.w) return height;
    // A kind that may turn is stored lying down, and must stand in a box narrower than that.
    for (const Kind &kind : pool_.kinds)
        height = std::max<int64_t>(height, transposed(kind.size, kind.size.w > width).h);
    return height;
}

// A page that is too long is excused only by the longest item, which then cannot lie across it. So the area
// does not depend on the layout.
int64_t Frontier::page_area(Size box) const {
    if (box.h > most_.h) return kNoPage;
    const std::optional<Size> page = rules_.page_around({box, pool_.longest});
    return page ? area(*page) : kNoPage;
}

int64_t Frontier::least_area() const {
    int64_t least = kNoPage;
    for (const Size box : lowest_) least = std::min(least, page_area(box));
    return least;
}

int32_t Frontier::tallest_within(int64_t most_area, Size lowest) const {
    int32_t within = lowest.h;
    // Unless the rules widen the page, the area alone gives the answer.
    const int64_t by_area =
        std::min<int64_t>(most_area / (lowest.w + rules_.padding), rules_.limit.h) - rules_.padding;
    int32_t beyond = std::min(most_.h, int32_t(by_area)) + 1;
    for (int32_t height = beyond - 1; height > within; height = (within + beyond) / 2)
        (page_area({lowest.w, height}) <= most_area ? within : beyond) = height;
    return heights_.at_most(within);
}

std::span<Size> Frontier::largest_within(int64_t most_area) {
    largest_.clear();
    for (size_t i = lowest_.size(); i-- > 0;) {
        if (page_area(lowest_[i]) > most_area) continue;
        const int32_t height = tallest_within(most_area, lowest_[i]);
        if (largest_.empty() || height > largest_.back().h) largest_.push({lowest_[i].w, height});
    }
    return largest_.span();
}

bool Frontier::is_ruled_out(Size box) const {
    return std::ranges::lower_bound(lowest_, box.w, {}, &Size::w)->h > box.h;
}

void Frontier::rule_out(Size box) {
    rule_out_one(box);
    if (is_symmetric_) rule_out_one(transposed(box));
}

// The lowest heights fall as the widths rise.
void Frontier::rule_out_one(Size box) {
    const int32_t next_height = heights_.at_least(box.h + 1);
    auto i = size_t(std::ranges::upper_bound(lowest_, box.w, {}, &Size::w) - lowest_.begin());
    for (; i > 0 && lowest_[i - 1].h <= box.h; --i) lowest_[i - 1].h = next_height;
}

} // namespace snug::detail::exact
