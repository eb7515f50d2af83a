#include "pack/search/widths.h"

#include "base/integer.h"

#include <array>

namespace snug::detail {
namespace {

constexpr size_t kKindsInASum = 32;
constexpr int64_t kPinsOverAdditions = 4; // by area

// A kind's chance goes by the area that it covers.
int32_t random_sum(std::span<const Kind> kinds, int32_t most, bool is_transposed, Random &random) {
    std::array<int32_t, kKindsInASum> left{};
    int64_t total = 0;
    for (size_t i = 0; i < kinds.size(); ++i) {
        left[i] = kinds[i].count;
        total += area(kinds[i].size) * left[i];
    }
    int32_t sum = 0;
    for (int misses_left = random.between(1, 3); misses_left > 0 && total > 0;) {
        size_t i = 0;
        for (auto at = int64_t(random.next() % uint64_t(total)); (at -= area(kinds[i].size) * left[i]) >= 0;)
            ++i;
        const int32_t side =
            transposed(kinds[i].size, is_transposed != (kinds[i].turnable && random.one_in(2))).w;
        const int32_t room = std::min(left[i], (most - sum) / side);
        const int32_t copies = random.one_in(2) ? room : std::min(room, 1);
        misses_left -= int(copies == 0);
        sum += side * copies;
        left[i] -= copies;
        total -= area(kinds[i].size) * copies;
    }
    return sum;
}

} // namespace

SNUG_COLD int32_t opening_width(const Pool &pool, const PageRules &rules) {
    // A few additions to a page of pins take a row at its foot, which leaves the rows above as they are.
    if (pool.obstacle_area / kPinsOverAdditions > pool.item_area) return pool.longest.w;
    const int64_t all_area = pool.item_area + pool.obstacle_area, square = floor_sqrt(all_area);
    std::pair best(INT64_MAX, int32_t(square * tuning.opening_width / 256));
    for (const Kind &kind : pool.kinds.first(std::min(pool.kinds.size(), kKindsInASum))) {
        if (kind.count < 2 ||
            all_area - area(kind.size) * kind.count >= ceil_div<int64_t>(all_area, 256) * tuning.grid_share)
            continue;
        const int64_t cells = ceil_div(all_area, area(kind.size));
        for (int64_t columns = square * 2 / 3 / kind.size.w + 1; columns * kind.size.w <= square * 3 / 2;
             ++columns) {
            const int64_t w = columns * kind.size.w, h = ceil_div(cells, columns) * kind.size.h;
            if (std::max(w, h) > int64_t{2} * SNUG_MAX_SIDE) continue;
            if (const std::optional<Size> page = rules.page_around({{int32_t(w), int32_t(h)}, kind.size}))
                best = std::min(best, {area(*page), int32_t(w)});
        }
    }
    return best.second;
}

int32_t random_width(const Pool &pool, PageRules::Range range, bool is_transposed, Random &random) {
    const int32_t any = random.between(range.low, range.high);
    const int32_t most = random.one_in(3) ? range.high : any;
    const int32_t sum =
        random_sum(pool.kinds.first(std::min(pool.kinds.size(), kKindsInASum)), most, is_transposed, random);
    return sum >= range.low ? sum : any;
}

} // namespace snug::detail
