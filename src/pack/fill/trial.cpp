#include "pack/fill/trial.h"

#include "base/sort.h"

#include <utility>

namespace snug::detail {

int64_t trial_work(const Pool &pool) {
    const auto items = int64_t(pool.item_count);
    const auto kinds = int64_t(pool.kinds.size());
    return items <= tuning.few_items ? 200 + 130 * items
                                     : 500 * kinds + 100 * std::min(items, 12 * kinds) + 4 * items;
}

Trial::Trial(const Pool &pool, const Kernels &kernels, Stop &stop, Arena &arena)
    : pool_(pool), stop_(stop), arena_(arena), attempt_(arena, pool),
      free_(arena, kernels, std::min(pool.item_count, kMaxLargeItems) + pool.obstacles.size()) {}

int64_t Trial::place_large_items(const TrialPlan &plan, int64_t tolerance) {
    attempt_.start(pool_);
    free_.reset(plan.box, transposed(pool_.shortest, plan.is_transposed));
    for (const Rect &obstacle : pool_.obstacles) {
        const Rect rect = transposed(obstacle, plan.is_transposed);
        plan.cuts ? free_.cut_around(rect) : free_.occupy(rect);
    }
    int64_t lost = 0;
    first_miss_ = plan.large_items.size();
    for (const LargeItem &large_item : plan.large_items) {
        const Kind &kind = pool_.kinds[large_item.kind];
        // Beside such a loss, it no longer matters whether this one fits.
        if (tolerance != INT64_MAX && area(kind.size) * 8 < lost) continue;
        const bool turned = kind.turnable && large_item.pose == LargeItem::Pose::kTurned;
        const bool may_turn = kind.turnable && large_item.pose == LargeItem::Pose::kEither;
        const Size size = transposed(kind.size, plan.is_transposed != turned);
        auto spot = free_.find(size, may_turn, plan.rule);
        if (!spot && kind.turnable && !may_turn) spot = free_.find(size, true, plan.rule);
        if (!spot) {
            if (lost == 0) first_miss_ = size_t(&large_item - plan.large_items.data());
            lost += area(size);
            if (lost > tolerance) break;
            continue;
        }
        attempt_.add({large_item.kind, spot->rect.x, spot->rect.y, 1, spot->turned != turned, false}, size);
        if (attempt_.items_left == 0) break;
        plan.cuts ? free_.cut_around(spot->rect) : free_.occupy(spot->rect);
    }
    attempt_.work += 60 + int64_t(pool_.kinds.size() / 2) + free_.take_work();
    return lost;
}

// If they are too many for one index, the hardest come first.
std::span<Demand> Trial::demand_left(const TrialPlan &plan) {
    List<Demand> demands(arena_, std::min(pool_.kinds.size(), attempt_.items_left));
    if (arena_.failed()) return {};
    for (uint32_t i = 0; i < pool_.kinds.size(); ++i)
        if (attempt_.left[i] > 0) demands.push({i, attempt_.left[i]});
    if (demands.size() <= kMaxDemands) return demands.span();

    const Arena::Scope scope(arena_);
    const std::span<Keyed> order = arena_.take<Keyed>(demands.size());
    if (arena_.failed()) return {};
    for (size_t i = 0; i < order.size(); ++i) {
        const Kind &kind = pool_.kinds[demands[i].kind];
        const Size size = transposed(kind.size, plan.is_transposed);
        const int64_t turned =
            kind.turnable ? hardness(transposed(size), pool_.typical_side, plan.weights) : 0;
        order[i] = {uint64_t(std::max(hardness(size, pool_.typical_side, plan.weights), turned)),
                    demands[i].kind};
    }
    sort_falling(order, arena_);
    for (size_t i = 0; i < order.size(); ++i) demands[i] = {order[i].index, attempt_.left[order[i].index]};
    attempt_.work += int64_t(30 * order.size());
    return demands.span();
}

template <class Fill>
void Trial::with_index(std::span<const Demand> demands, const TrialPlan &plan, const FillWeights &weights,
                       Fill fill) {
    const Arena::Scope scope(arena_);
    ShapeIndex index;
    if (arena_.failed() || !index.build(pool_, demands, plan.is_transposed, weights, arena_)) return;
    attempt_.work += int64_t(1200 + (70 + index.words) * index.shapes.size());
    fill(index);
}

int64_t Trial::lost() const {
    return attempt_.abandoned_at > 0 ? attempt_.abandoned_at : pool_.item_area - attempt_.placed_area;
}

FreeSpace Trial::space_for(const TrialPlan &plan) {
    return {arena_, plan.box, transposed(pool_.shortest, plan.is_transposed),
            pool_.item_count + pool_.obstacles.size()};
}

// Unless it goes to the end, `space` becomes what is still free.
void Trial::fill_until(Handover handover, const TrialPlan &plan, FreeSpace &space) {
    if (handover.is_reached(attempt_)) return;
    FreeSpace next = space_for(plan);
    for (std::span<const Demand> demands = demand_left(plan);
         !demands.empty() && !handover.is_reached(attempt_) && !arena_.failed();) {
        const auto batch = demands.first(std::min(demands.size(), kMaxDemands));
        demands = demands.subspan(batch.size());
        const bool hands_over = !demands.empty() || handover.items > 0 || handover.area < INT64_MAX;
        next.holes.clear();
        with_index(batch, plan, plan.weights, [&](const ShapeIndex &index) {
            fill_greedily(index, space, handover, hands_over ? &next : nullptr, attempt_, arena_);
        });
        if (!hands_over || attempt_.abandoned_at > 0 ||
            (!demands.empty() && !plan.must_finish && stop_.is_due()))
            return;
        std::swap(space, next);
    }
}

int64_t Trial::fill_gaps(const TrialPlan &plan, int64_t tolerance) {
    attempt_.tolerance = tolerance;
    if (attempt_.items_left == 0) return 0;
    const Arena::Scope scope(arena_);
    FreeSpace space = space_for(plan);
    if (arena_.failed()) return lost();
    space.set_from(free_);
    attempt_.work += 2 * free_.take_work();
    fill_until({plan.beam_items}, plan, space);
    if constexpr (kHasBestEffort)
        if (attempt_.abandoned_at == 0 && attempt_.items_left > 0 && attempt_.items_left <= plan.beam_items &&
            !stop_.was_requested())
            with_index(demand_left(plan), plan, plan.tight_weights.weights, [&](ShapeIndex &index) {
                fill_tightly(index, space, plan.beam_width, plan.tight_weights, attempt_, stop_, arena_);
            });
    return lost();
}

SNUG_COLD int64_t Trial::fill_gaps_lowest(const TrialPlan &plan) {
    const int64_t tail =
        std::min(int64_t{plan.box.w} * pool_.typical_side * tuning.tail_depth / 256, lost() / 8);
    if (tuning.tail_tries == 0 || tail == 0) return fill_gaps(plan);
    attempt_.tolerance = INT64_MAX;
    const Arena::Scope scope(arena_);
    FreeSpace space = space_for(plan);
    List<Run> best(arena_, attempt_.items_left);
    if (arena_.failed()) return lost();
    space.set_from(free_);
    const Handover handover{0, pool_.item_area - tail};
    fill_until(handover, plan, space);
    const std::span<const Demand> demands = demand_left(plan);
    if (!handover.is_reached(attempt_) || demands.empty() || demands.size() > kMaxDemands) {
        fill_until({}, plan, space);
        return lost();
    }
    const size_t kept = attempt_.runs.size();
    const auto reach = [&](size_t from) {
        return pool_.extent_of(attempt_.runs.span().subspan(from)).used.h;
    };
    const int64_t lowest =
        std::max<int64_t>(reach(0), plan.box.h - (space.free_area() - lost()) / plan.box.w);
    attempt_.tolerance = 0;
    with_index(demands, plan, plan.weights, [&](const ShapeIndex &index) {
        for (int32_t tries = 0; tries <= tuning.tail_tries && space.box.h >= lowest; ++tries) {
            fill_greedily(index, space, {}, nullptr, attempt_, arena_);
            if (attempt_.items_left > 0) return attempt_.keep_first(kept, pool_);
            space.box.h = reach(kept) - 1;
            best.clear();
            best.append(attempt_.runs.span().subspan(kept));
            attempt_.keep_first(kept, pool_);
        }
    });
    for (const Run &run : best) attempt_.add(run, pool_.kinds[run.kind].size);
    return lost();
}

std::span<const Run> Trial::finish(const TrialPlan &plan) {
    if (plan.is_transposed) {
        for (Run &run : attempt_.runs) {
            std::swap(run.x, run.y);
            run.vertical = true;
        }
    }
    attempt_.work += int64_t(5 * attempt_.runs.size());
    return attempt_.runs.span();
}

} // namespace snug::detail
