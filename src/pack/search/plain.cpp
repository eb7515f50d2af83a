#include "pack/search/plain.h"

#include "base/integer.h"
#include "pack/fill/attempt.h"
#include "pack/fill/free_rects.h"

namespace snug::detail {
namespace {

using Spot = FreeRects::Spot;

// Bottom-left on a skyline. What an item overhangs is lost.
class SkylinePlacer {
  public:
    SkylinePlacer(Arena &arena, Size box, size_t placements)
        : box_(box), steps_(arena, std::min(2 * placements, size_t(box.w)) + 2),
          spare_(arena, std::min(2 * placements, size_t(box.w)) + 2) {
        if (arena.failed()) return;
        steps_.push({0, 0});
        steps_.push({box.w, 0});
    }

    std::optional<Spot> find(Size item, bool turnable) const {
        const std::optional<Rect> upright = lowest(item);
        const std::optional<Rect> turned = turnable ? lowest(transposed(item)) : std::nullopt;
        if (turned && (!upright || turned->y + turned->h < upright->y + upright->h))
            return Spot{*turned, true};
        return upright ? std::optional(Spot{*upright, false}) : std::nullopt;
    }

    void occupy(Rect rect, std::span<const Kind> /*coming*/) {
        const int32_t right = rect.x + rect.w;
        spare_.clear();
        const auto add = [&](int32_t x, int32_t end, int32_t y) {
            if (x < end && (spare_.empty() || spare_.back().y != y)) spare_.push({x, y});
        };
        for (size_t i = 0; i + 1 < steps_.size(); ++i) {
            const auto [x, y] = steps_[i];
            const int32_t end = steps_[i + 1].x;
            add(x, std::min(end, rect.x), y);
            add(std::max(x, rect.x), std::min(end, right), std::max(y, rect.y + rect.h));
            add(std::max(x, right), end, y);
        }
        spare_.push({box_.w, 0});
        std::swap(steps_, spare_);
    }

  private:
    struct Step {
        int32_t x, y;
    };

    std::optional<Rect> lowest(Size item) const {
        Rect best{-1, box_.h - item.h + 1, item.w, item.h};
        for (size_t first = 0; steps_[first].x + item.w <= box_.w; ++first) {
            int32_t y = 0;
            for (size_t i = first; y < best.y && steps_[i].x < steps_[first].x + item.w; ++i)
                y = std::max(y, steps_[i].y);
            if (y < best.y) best = {steps_[first].x, y, item.w, item.h};
        }
        return best.x >= 0 ? std::optional(best) : std::nullopt;
    }

    Size box_;
    List<Step> steps_; // the last one only marks the right edge
    List<Step> spare_;
};

class FreeRectPlacer {
  public:
    FreeRectPlacer(Arena &arena, const SearchContext &context, const Pool &pool, Size box, FitRule rule)
        : free_(arena, context.kernels, pool.item_count + pool.obstacles.size()), rule_(rule),
          box_width_(box.w), cuts_(context.algorithm == SNUG_ALGORITHM_GUILLOTINE) {
        if (!arena.failed()) free_.reset(box, pool.shortest);
    }

    std::optional<Spot> find(Size item, bool turnable) { return free_.find(item, turnable, rule_); }
    // A new shelf is high enough for the items that will fill it, or each taller one would open another.
    void occupy(Rect rect, std::span<const Kind> coming) {
        if (!cuts_) return free_.occupy(rect);
        int32_t height = 0;
        for (int32_t room = rect.x == 0 && rule_ == FitRule::kTopLeft ? box_width_ - rect.w : -1;
             const Kind &kind : coming) {
            if ((room -= kind.size.w) < 0) break;
            height = std::max(height, kind.size.h);
        }
        free_.cut_around(rect, height);
    }

  private:
    FreeRects free_;
    FitRule rule_;
    int32_t box_width_;
    bool cuts_;
};

template <class Placer>
void place_all(Placer &&placer, const Pool &pool, Attempt &attempt, const Arena &arena) {
    if (arena.failed()) return;
    attempt.start(pool);
    for (const Rect &obstacle : pool.obstacles) placer.occupy(obstacle, {});
    for (uint32_t i = 0; i < pool.kinds.size(); ++i) {
        const Kind &kind = pool.kinds[i];
        while (attempt.left[i] > 0) {
            const std::optional<Spot> spot = placer.find(kind.size, kind.turnable);
            if (!spot) break;
            placer.occupy(spot->rect, pool.kinds.subspan(i + 1));
            attempt.add({i, spot->rect.x, spot->rect.y, 1, spot->turned, false}, kind.size);
        }
    }
}

} // namespace

SNUG_COLD void plain_pass(const Pool &pool, const Goal &goal, const SearchContext &context,
                          Incumbent &incumbent, Arena &arena) {
    const Arena::Scope scope(arena);
    const bool is_open = goal.aim == Goal::Aim::kSmallestPage;
    const Size box =
        is_open
            ? goal.rules.open_box(int32_t(floor_sqrt(pool.item_area + pool.obstacle_area) * 17 / 16), pool)
            : goal.box;
    Attempt attempt(arena, pool);
    if (context.algorithm == SNUG_ALGORITHM_SKYLINE) {
        place_all(SkylinePlacer(arena, box, pool.item_count + pool.obstacles.size()), pool, attempt, arena);
    } else {
        place_all(
            FreeRectPlacer(arena, context, pool, box, is_open ? FitRule::kTopLeft : FitRule::kShortSide),
            pool, attempt, arena);
    }
    if (arena.failed()) return;
    if (!is_open) return incumbent.offer(-attempt.placed_area, 0, attempt.runs.span(), {});
    const std::optional<Size> page = goal.rules.page_around(pool.extent_of(attempt.runs.span()));
    if (attempt.items_left == 0 && page) incumbent.offer(area(*page), 0, attempt.runs.span(), *page);
}

} // namespace snug::detail
