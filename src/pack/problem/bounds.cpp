#include "pack/problem/bounds.h"

#include "base/integer.h"
#include "pack/problem/dual_feasible.h"

#include <bit>

namespace snug::detail {
namespace {

constexpr int32_t kMaxWidths = 1 << 14; // beyond so many, area alone is as good a bound
constexpr int64_t kQuestionsPerWidth = 16;

// A box of this width is at least as tall as the area asks, and as the items that cannot lie side by side.
class HeightBound {
  public:
    explicit HeightBound(const Pool &pool)
        : pool_(pool), largest_(pool.kinds.first(std::min<size_t>(pool.kinds.size(), 8))) {}

    int64_t at(int32_t width, bool thorough) const {
        const int64_t by_area = std::max<int64_t>(
            ceil_div<int64_t>(pool_.item_area + pool_.obstacle_area, width), pool_.least_box.h);
        if (!thorough) return by_area;
        int64_t stacked = 0;
        for (const Kind &kind : largest_) {
            // A kind that may turn is stored lying down.
            const Size size = transposed(kind.size, kind.turnable && kind.size.w > width);
            const bool could_stand = kind.turnable && kind.size.w <= width;
            if (2 * (could_stand ? size.h : size.w) > width) stacked += int64_t{size.h} * kind.count;
        }
        return std::max(by_area, stacked);
    }

  private:
    const Pool &pool_;
    std::span<const Kind> largest_;
};

// What the strong bound adds to the others.
struct StrongBound {
    DualFeasibleBound *dual_bound = nullptr;
    int64_t known_area = INT64_MAX; // no larger page is of interest

    // The least height from `low` on that is not ruled out at this width; at most `high` + 1.
    int64_t least_height(int32_t width, int64_t low, int64_t high, bool is_transposed) const {
        // Most widths are ruled out at the first try, which is the greatest height.
        if constexpr (kHasBestEffort)
            for (int64_t height = high; dual_bound && low <= high; height = (low + high) / 2) {
                if (dual_bound->least_boxes(transposed(Size{width, int32_t(height)}, is_transposed)) > 1)
                    low = height + 1;
                else
                    high = height - 1;
            }
        return low;
    }
};

// Any item may be what excuses a long page, so every length up to the longest item's counts as excused.
int64_t least_area_over_widths(const Pool &pool, const PageRules &rules, PageRules::Range widths,
                               bool thorough, const StrongBound &strong) {
    const HeightBound height(pool);
    const int32_t most_height = rules.box_of(rules.limit).h;
    int64_t least = strong.known_area;
    for (int32_t side = rules.round_up(widths.low + rules.padding); side <= rules.limit.w;
         side = rules.round_up(side + 1)) {
        const int32_t width = side - rules.padding;
        const auto area_at = [&](int64_t needed) {
            if (needed > most_height || side * (needed + rules.padding) >= least) return INT64_MAX;
            const Size used{width, int32_t(needed)};
            const Size forced{std::min(used.w, pool.longest.w), std::min(used.h, pool.longest.h)};
            const std::optional<Size> page = rules.page_around({used, forced});
            return page ? area(*page) : INT64_MAX;
        };
        const int64_t needed = height.at(width, thorough);
        int64_t found = area_at(needed);
        if (strong.dual_bound && found < least) {
            const int64_t tallest = std::min<int64_t>(rules.limit.h, least / side) - rules.padding;
            found = area_at(strong.least_height(width, needed, tallest, false));
        }
        least = std::min(least, found);
        const int32_t least_height = rules.round_up(pool.least_box.h + rules.padding);
        const bool is_excused = side <= rules.round_up(pool.longest.w + rules.padding);
        const double too_wide = rules.max_aspect > 0 && !is_excused ? side / rules.max_aspect - 1 : 0;
        // Where the gap is wider than the borders, a page can be smaller than its items with their gaps.
        const bool is_full = rules.padding >= 0 && least <= pool.item_area;
        if (width >= widths.high || is_full ||
            int64_t{side} * std::max<int64_t>(least_height, int64_t(too_wide)) >= least)
            break;
    }
    return least;
}

int64_t least_area_of_one(const Pool &pool, const PageRules &rules, bool thorough,
                          const StrongBound &strong) {
    const Size most = rules.box_of(rules.limit);
    const int64_t all_area = pool.item_area + pool.obstacle_area;
    if (all_area > area(most) || !fits(pool.least_box, most)) return INT64_MAX;
    if (all_area == 0) return area(rules.empty_page());
    const auto narrowest = int32_t(std::max<int64_t>(pool.least_box.w, ceil_div<int64_t>(all_area, most.h)));
    if (rules.fixed_height && !rules.fixed_width) {
        const int64_t widest =
            std::min<int64_t>(rules.limit.w, strong.known_area / rules.limit.h) - rules.padding;
        return int64_t{rules.limit.h} *
               rules.round_up(strong.least_height(most.h, narrowest, widest, true) + rules.padding);
    }

    const PageRules::Range widths{rules.fixed_width ? most.w : narrowest, most.w};
    const bool is_plain = rules.padding == 0 && rules.multiple == 1 && !rules.power_of_two && !rules.square &&
                          !rules.fixed_width;
    if (is_plain && (!thorough || floor_sqrt(all_area) > kMaxWidths))
        return std::max(all_area, area(pool.least_box));
    return least_area_over_widths(pool, rules, widths, thorough, strong);
}

} // namespace

int64_t least_page_area(const Pool &pool, const PageRules &rules, bool thorough) {
    return least_area_of_one(pool, rules, thorough, {});
}

#ifndef SNUGPACK_LIGHT
int64_t strong_least_page_area(const Pool &pool, const PageRules &rules, int64_t known_area, Arena &arena) {
    const Arena::Scope scope(arena);
    const bool has_few_widths = rules.fixed_width || rules.fixed_height || rules.power_of_two;
    DualFeasibleBound dual_bound(
        pool, kQuestionsPerWidth + (has_few_widths ? 0 : 2 * floor_sqrt(known_area) / rules.multiple), arena);
    if (arena.failed()) return 0;
    return least_area_of_one(pool, rules, true, {&dual_bound, known_area});
}

size_t strong_least_page_count(const Pool &pool, const PageRules &rules, Arena &arena) {
    const Arena::Scope scope(arena);
    DualFeasibleBound dual_bound(pool, 1, arena);
    return arena.failed() ? 0 : size_t(dual_bound.least_boxes(rules.largest_box(pool.longest)));
}
#endif

// The best sum follows the total's binary digits from the top, and at some point rounds the rest up.
SNUG_COLD int64_t least_sum_of_powers(int64_t total, size_t terms, int64_t largest) {
    int64_t least = INT64_MAX;
    for (int64_t sum = 0; terms > 0 && sum < total; --terms) {
        const auto rest = uint64_t(total - sum);
        if (const auto up = int64_t(std::bit_ceil(rest)); up <= largest) least = std::min(least, sum + up);
        sum += std::min(int64_t(std::bit_floor(rest)), largest);
    }
    return least == INT64_MAX ? total : least;
}

size_t least_page_count(const Pool &pool, const PageRules &rules, int64_t pinned_area) {
    const Size box = rules.largest_box(pool.longest);
    // No two items that cover the centre in every position can share a page.
    const auto is_over_half = [&](Size size) {
        return !fits(size, box) || (2 * size.w > box.w && 2 * size.h > box.h);
    };
    size_t over_half = 0;
    for (const Kind &kind : pool.kinds)
        if (is_over_half(kind.size) && (!kind.turnable || is_over_half(transposed(kind.size))))
            over_half += kind.count;
    return std::max(over_half, size_t(ceil_div(pool.item_area + pinned_area, area(box))));
}

} // namespace snug::detail
