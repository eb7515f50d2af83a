#include "pack/pages/first_fit.h"

namespace snug::detail {
namespace {

// The most that any free rectangle offers.
struct Room {
    explicit Room(const FreeRects &free) {
        for (size_t i = 0; i < free.size(); ++i) {
            const Rect rect = free[i];
            largest = std::max(largest, area(rect));
            thickest = std::max(thickest, std::min(rect.w, rect.h));
            reach = {std::max(reach.w, rect.w), std::max(reach.h, rect.h)};
        }
    }
    bool may_hold(const Kind &kind) const {
        return std::min(kind.size.w, kind.size.h) <= thickest && fits(kind, reach);
    }

    int64_t largest = 0;
    int32_t thickest = 0;
    Size reach{};
};

} // namespace

// Most kinds are passed over by their area, and most others by a side.
void fill_first_fit(FreeRects &free, const Pool &pool, RemainingItems &remaining, uint32_t stride_bits,
                    List<Run> &runs) {
    for (uint32_t kind = 0; kind < pool.kinds.size();) {
        const Room room(free);
        const auto is_too_large = [&](const Kind &each) { return area(each.size) > room.largest; };
        kind = uint32_t(std::ranges::partition_point(pool.kinds.subspan(kind), is_too_large) -
                        pool.kinds.begin());
        for (uint32_t misses = 0; (kind = remaining.next_loose(kind)) < pool.kinds.size();
             kind += 1U << (misses++ >> stride_bits)) {
            if (!room.may_hold(pool.kinds[kind])) continue;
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
