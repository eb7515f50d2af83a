#include "pack/fill/trial.h"

#include "base/sort.h"

#include <utility>

namespace snug::detail {

int64_t trial_work(const Pool &pool) {
    const auto items = int64_t(pool.item_count);
    const auto kinds = int64_t(pool.kinds.size());
    return pool.item_count <= kFewItems ? 200 + 130 * items
                                        : 500 * kinds + 100 * std::min(items, 12 * kinds) + 4 * items;
}

Trial::Trial(const Pool &pool, const Kernels &kernels, Stop &stop, Arena &arena)
    : pool_(pool), stop_(stop), arena_(arena), attempt_(arena, pool),
      free_(arena, kernels, std::min(pool.item_count, kMostBones) + pool.obstacles.size()) {}

int64_t Trial::place_skeleton(const Recipe &recipe, int64_t tolerance) {
    attempt_.start(pool_);
    free_.reset(recipe.box, flipped(pool_.shortest, recipe.transposed));
    for (const Rect &obstacle : pool_.obstacles) {
        const Rect rect = flipped(obstacle, recipe.transposed);
        recipe.cuts ? free_.cut_around(rect) : free_.occupy(rect);
    }
    int64_t lost = 0;
    first_miss_ = recipe.skeleton.size();
    for (const Bone &bone : recipe.skeleton) {
        const Kind &kind = pool_.kinds[bone.kind];
        // Beside such a loss, it no longer matters whether this one fits.
        if (tolerance != INT64_MAX && area(kind.size) * 8 < lost) continue;
        const bool turned = kind.turnable && bone.pose == Bone::Pose::kTurned;
        const bool may_turn = kind.turnable && bone.pose == Bone::Pose::kEither;
        const Size size = flipped(kind.size, recipe.transposed != turned);
        auto spot = free_.find(size, may_turn, recipe.rule);
        if (!spot && kind.turnable && !may_turn) spot = free_.find(size, true, recipe.rule);
        if (!spot) {
            if (lost == 0) first_miss_ = size_t(&bone - recipe.skeleton.data());
            lost += area(size);
            if (lost > tolerance) break;
            continue;
        }
        attempt_.add({bone.kind, spot->rect.x, spot->rect.y, 1, spot->turned != turned, false}, size);
        if (attempt_.items_left == 0) break;
        recipe.cuts ? free_.cut_around(spot->rect) : free_.occupy(spot->rect);
    }
    attempt_.work += 60 + int64_t(pool_.kinds.size() / 2) + free_.take_work();
    return lost;
}

// If they are too many for one index, the hardest come first.
std::span<Stock> Trial::stock_left(const Recipe &recipe) {
    List<Stock> stocks(arena_, std::min(pool_.kinds.size(), attempt_.items_left));
    if (arena_.failed()) return {};
    for (uint32_t i = 0; i < pool_.kinds.size(); ++i)
        if (attempt_.left[i] > 0) stocks.push({i, attempt_.left[i]});
    if (stocks.size() <= kMostStocks) return stocks.span();

    const Arena::Scope scope(arena_);
    const std::span<Keyed> order = arena_.take<Keyed>(stocks.size());
    if (arena_.failed()) return {};
    for (size_t i = 0; i < order.size(); ++i) {
        const Kind &kind = pool_.kinds[stocks[i].kind];
        const Size size = flipped(kind.size, recipe.transposed);
        const int64_t turned = kind.turnable ? hardness(flipped(size), pool_.typical_side, recipe.taste) : 0;
        order[i] = {uint64_t(std::max(hardness(size, pool_.typical_side, recipe.taste), turned)),
                    stocks[i].kind};
    }
    sort_falling(order, arena_);
    for (size_t i = 0; i < order.size(); ++i) stocks[i] = {order[i].index, attempt_.left[order[i].index]};
    attempt_.work += int64_t(30 * order.size());
    return stocks.span();
}

// A box that cannot take every item never gets down to the last ones, so there the free area decides.
Handover Trial::handover_for(const Recipe &recipe) const {
    const int64_t room = area(recipe.box) - pool_.obstacle_area;
    if (room >= pool_.item_area) return {recipe.beam_items};
    return {0, room - pool_.item_area / int64_t(pool_.item_count) * recipe.beam_items};
}

template <class Fill>
void Trial::with_index(std::span<const Stock> stocks, const Recipe &recipe, const Taste &taste, Fill fill) {
    const Arena::Scope scope(arena_);
    ShapeIndex index;
    if (!index.build(pool_, stocks, recipe.transposed, taste, arena_)) return;
    attempt_.work += int64_t(1200 + (70 + index.words) * index.shapes.size());
    fill(index);
}

int64_t Trial::fill_gaps(const Recipe &recipe, int64_t tolerance) {
    attempt_.tolerance = tolerance;
    const Arena::Scope scope(arena_);
    const auto lost = [this] {
        return attempt_.abandoned_at > 0 ? attempt_.abandoned_at : pool_.item_area - attempt_.placed_area;
    };
    if (attempt_.items_left == 0) return 0;
    const Size smallest = flipped(pool_.shortest, recipe.transposed);
    const size_t placements = pool_.item_count + pool_.obstacles.size();
    Terrain terrain(arena_, recipe.box, smallest, placements);
    Terrain next(arena_, recipe.box, smallest, placements);
    if (arena_.failed()) return lost();
    terrain.set_from(free_);
    attempt_.work += 2 * free_.take_work();

    const bool has_beam = recipe.beam_width > 1;
    const Handover handover = has_beam ? handover_for(recipe) : Handover{};
    std::span<const Stock> stocks = handover.is_reached(attempt_) ? std::span<Stock>() : stock_left(recipe);
    while (!stocks.empty() && !handover.is_reached(attempt_) && !arena_.failed()) {
        const auto batch = stocks.first(std::min(stocks.size(), kMostStocks));
        stocks = stocks.subspan(batch.size());
        next.holes.clear();
        with_index(batch, recipe, recipe.taste, [&](const ShapeIndex &index) {
            fill_greedily(index, terrain, handover, has_beam || !stocks.empty() ? &next : nullptr, attempt_,
                          arena_);
        });
        if (attempt_.abandoned_at > 0) return lost();
        if (!stocks.empty() && !recipe.must_finish && stop_.is_due()) return lost();
        std::swap(terrain, next);
    }
    if (has_beam && attempt_.items_left > 0 && handover.is_reached(attempt_)) finish_by_beam(recipe, terrain);
    return lost();
}

void Trial::finish_by_beam(const Recipe &recipe, const Terrain &terrain) {
    const std::span<const Stock> stocks = stock_left(recipe);
    if (arena_.failed()) return;
    const std::optional<Tightness> &tightness = recipe.tightness;
    with_index(
        stocks.first(std::min(stocks.size(), kMostStocks)), recipe,
        tightness ? tightness->taste : recipe.taste, [&](ShapeIndex &index) {
            if (tightness)
                fill_tightly(index, terrain, recipe.beam_width, *tightness, attempt_, stop_, arena_);
            else
                fill_by_beam(index, terrain, {recipe.beam_width, recipe.beam_items}, attempt_, stop_, arena_);
        });
}

std::span<const Run> Trial::finish(const Recipe &recipe) {
    if (recipe.transposed) {
        for (Run &run : attempt_.runs) {
            std::swap(run.x, run.y);
            run.vertical = true;
        }
    }
    attempt_.work += int64_t(5 * attempt_.runs.size());
    return attempt_.runs.span();
}

} // namespace snug::detail
