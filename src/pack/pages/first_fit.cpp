#include "pack/pages/first_fit.h"

namespace snug::detail {

// Most kinds are passed over by their area. After many misses it looks at ever fewer of the others, which
// keeps the time linear over thousands of pages.
void fill_first_fit(FreeRects &free, const Pool &pool, RemainingItems &remaining, List<Run> &runs) {
    constexpr uint32_t kMissesPerStride = 64;
    for (uint32_t kind = 0; kind < pool.kinds.size();) {
        int64_t largest = 0;
        for (size_t i = 0; i < free.size(); ++i) largest = std::max(largest, area(free[i]));
        const auto is_too_large = [&](const Kind &each) { return area(each.size) > largest; };
        kind = uint32_t(std::ranges::partition_point(pool.kinds.subspan(kind), is_too_large) -
                        pool.kinds.begin());
        for (uint32_t misses = 0; (kind = remaining.next_loose(kind)) < pool.kinds.size();
             kind += 1U << std::min(misses++ / kMissesPerStride, 24U)) {
            const auto spot =
                free.find(pool.kinds[kind].size, pool.kinds[kind].turnable, FitRule::kShortSide);
            if (!spot) continue;
            runs.push({kind, spot->rect.x, spot->rect.y, 1, spot->turned, false});
            remaining.remove(kind, 1);
            free.occupy(spot->rect);
            break;
        }
    }
}

} // namespace snug::detail
