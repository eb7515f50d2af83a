#include "pack/problem/page_rules.h"

#include "base/integer.h"

#include <bit>
#include <utility>

namespace snug::detail {
namespace {

constexpr int64_t kBeyondAnyPage = int64_t{SNUG_MAX_SIDE} * 8;

} // namespace

PageRules PageRules::transposed(bool transpose) const {
    PageRules rules = *this;
    rules.limit = detail::transposed(limit, transpose);
    if (transpose) std::swap(rules.fixed_width, rules.fixed_height);
    return rules;
}

int32_t PageRules::round_up(int64_t side) const {
    const auto least = int32_t(std::clamp<int64_t>(side, multiple, kBeyondAnyPage));
    if (power_of_two) return int32_t(std::bit_ceil(uint32_t(least)));
    return multiple == 1 ? least : ceil_div(least, multiple) * multiple;
}

int32_t PageRules::round_down(int64_t side) const {
    if (side < multiple) return 0;
    const auto most = int32_t(std::min(side, kBeyondAnyPage));
    if (power_of_two) return int32_t(std::bit_floor(uint32_t(most)));
    return multiple == 1 ? most : most / multiple * multiple;
}

int32_t PageRules::longest_beside(int32_t other) const {
    return round_down(max_aspect > 0 ? int64_t(max_aspect * other) : kBeyondAnyPage);
}

int32_t PageRules::shortest_beside(int32_t other) const {
    if (max_aspect == 0) return round_up(1);
    const auto side = int32_t(other / max_aspect);
    return round_up(is_too_long(other, side) ? side + 1 : side);
}

std::optional<Size> PageRules::page_around(const Extent &extent) const {
    Size page{side_around(extent.used.w), side_around(extent.used.h)};
    if (fixed_width) page.w = std::max(page.w, limit.w);
    if (fixed_height) page.h = std::max(page.h, limit.h);
    if (square) page.w = page.h = std::max(page.w, page.h);
    if (is_too_long(page.w, page.h) && page.w != side_around(extent.forced.w))
        page.h = shortest_beside(page.w);
    if (is_too_long(page.h, page.w) && page.h != side_around(extent.forced.h))
        page.w = shortest_beside(page.h);
    return fits(page, limit) ? std::optional(page) : std::nullopt;
}

SNUG_COLD Size PageRules::largest_page(Size forced) const {
    return {std::min(limit.w, std::max(longest_beside(limit.h), side_around(forced.w))),
            std::min(limit.h, std::max(longest_beside(limit.w), side_around(forced.h)))};
}

SNUG_COLD Size PageRules::empty_page() const {
    const int32_t side = round_up(least_side);
    return {fixed_width ? limit.w : side, fixed_height ? limit.h : side};
}

SNUG_COLD Size PageRules::open_box(int32_t box_width, const Pool &pool) const {
    const Size most = largest_box(pool.longest);
    const int64_t all_area = pool.item_area + pool.obstacle_area;
    // The margin lets an ordinary pass fit under a low limit on the height.
    auto width = std::max<int64_t>(
        {fixed_height ? 1 : box_width, pool.least_box.w, (all_area + pool.item_area / 8) / most.h});
    // Beside an item that must stand tall, the others need little width.
    const int64_t beside_tallest = (all_area + all_area / 16) / pool.least_box.h + 1;
    if (pool.least_box.h > width && !fixed_height)
        width = std::clamp<int64_t>(beside_tallest, pool.least_box.w, width);
    // An item too long for a square box wastes less lying along it than standing up in it.
    if (pool.longest.w > width && (pool.any_turnable || pool.longest.h > most.h)) width = pool.longest.w;
    width = fixed_width ? most.w : std::min(round_up(width + padding) - padding, most.w);
    // No taller than any pass needs, which keeps lengths short enough for the kernels to compare exactly.
    const int64_t enough = 4 * (all_area / width + pool.longest.h);
    return {int32_t(width), int32_t(std::min<int64_t>(most.h, enough))};
}

std::optional<Size> PageRules::page_within(int64_t max_area, int32_t box_width, const Pool &pool) const {
    const Size excused{side_around(pool.longest.w), side_around(pool.longest.h)};
    // The longest side that may stand beside `other`.
    const auto stretch = [&](int32_t other, int32_t most, int32_t excused_side) {
        const int32_t side = std::min(most, round_down(max_area / other));
        return std::max(std::min(side, longest_beside(other)), excused_side <= side ? excused_side : 0);
    };
    Size page{fixed_width ? limit.w : std::min(side_around(box_width), limit.w), limit.h};
    if (square) {
        page.w = page.h = std::min(limit.w, round_down(floor_sqrt(max_area)));
    } else {
        if (!fixed_height) page.h = stretch(page.w, limit.h, excused.h);
        if (page.h == 0) return std::nullopt;
        page.w = stretch(page.h, limit.w, excused.w);
    }
    const Size box = box_of(page);
    const bool allowed = (!fixed_width || page.w == limit.w) && (!fixed_height || page.h == limit.h) &&
                         page.w > 0 && (!is_too_long(page.h, page.w) || page.h == excused.h);
    const bool large_enough = fits(pool.least_box, box) && area(box) >= pool.item_area + pool.obstacle_area;
    return allowed && large_enough ? std::optional(page) : std::nullopt;
}

PageRules::Range PageRules::box_widths(int64_t max_area, const Pool &pool) const {
    const int64_t least_area = pool.item_area + pool.obstacle_area;
    int64_t low = std::max<int64_t>(pool.least_box.w, least_area / box_of(limit).h);
    int64_t high = std::min<int64_t>(limit.w, max_area / side_around(pool.least_box.h)) - padding;
    if (max_aspect > 0) {
        const auto longest = int64_t(std::sqrt(double(max_area) * max_aspect)) - padding;
        high = std::min(high, std::max<int64_t>(longest, pool.longest.w));
        low = std::max(low, least_area / std::max<int64_t>({longest, pool.longest.h, 1}));
    }
    high = std::max<int64_t>(high, 1);
    return {int32_t(std::clamp<int64_t>(low, 1, high)), int32_t(high)};
}

} // namespace snug::detail
