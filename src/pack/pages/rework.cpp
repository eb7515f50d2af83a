#include "pack/pages/rework.h"

#include "pack/pages/ruin_recreate.h"
#include "pack/problem/bounds.h"
#include "pack/search/beam_restart.h"

namespace snug::detail {
namespace {

constexpr float kMinGrowth = 0.003F;   // of a waiting item's weight, in as many steps as there are pages
constexpr int64_t kTriesAtSmaller = 8; // per budget

class Reworker {
  public:
    Reworker(Batch &batch, size_t least_pages, Budget budget, const SearchContext &context, Arena &arena)
        : batch_(batch), rules_(batch.rules()), pool_(batch.pool()), least_pages_(least_pages),
          budget_(budget), context_(context), arena_(arena), random_(budget.seed),
          boxes_(arena.take<Size>(batch.size())) {}

    void run(Rework way) {
        if (batch_.size() == 0) return;
        if (way == Rework::kShrink) return shrink();
        const bool for_fewer = way == Rework::kRuinForFewer || way == Rework::kRefitForFewer;
        const bool ruins = way == Rework::kRuinForFewer || way == Rework::kRuinForSmaller;
        while (work_ < budget_.work && !arena_.failed() && !context_.stop.is_due()) {
            const Arena::Scope scope(arena_);
            work_ += int64_t(1000 + 60 * batch_.item_count());
            if (for_fewer && !aim_at_fewer()) return;
            if (!for_fewer && !aim_at_smaller()) continue;
            const int64_t work = for_fewer ? budget_.work : budget_.work / kTriesAtSmaller;
            ruins ? ruin_recreate(std::min(work_ + work, budget_.work)) : refit(work);
        }
    }

  private:
    // The aim is a box for each page. False if there is nothing more to gain.
    bool aim_at_fewer() {
        for (size_t i = 0; i < boxes_.size(); ++i) boxes_[i] = batch_.roomiest_box(i);
        // The list of waiting items is out of date once some have found a place.
        if (!batch_.waiting().empty()) return batch_.change() == Batch::Cost{};
        closed_ = batch_.emptiest_loose_page();
        if (!closed_ || batch_.cost()[1] <= int64_t(least_pages_)) return false;
        boxes_[*closed_] = {};
        return true;
    }

    bool aim_at_smaller() {
        for (size_t i = 0; i < boxes_.size(); ++i) boxes_[i] = batch_.box(i);
        const size_t any = random_.below(boxes_.size());
        const size_t cut = random_.one_in(2) ? any : batch_.emptiest_loose_page().value_or(any);
        if (!batch_.is_loose(cut)) return false;
        const bool is_across = rules_.fixed_height || (!rules_.fixed_width && random_.one_in(2));
        Size page = transposed(batch_.page(cut), is_across);
        const int32_t deepest = std::max(page.h >> random_.between(2, 9), 1);
        page.h = rules_.round_down(page.h - random_.between(1, deepest));
        if (rules_.square) page.w = page.h;
        const Size box = boxes_[cut] = rules_.box_of(transposed(page, is_across));
        if (box.w <= 0 || box.h <= 0) return false;
        const auto allowed = rules_.page_around({box, pool_.extent_of(batch_.runs(cut), {}).forced});
        return allowed && area(*allowed) < area(batch_.page(cut)) && spare_area() >= 0;
    }

    int64_t spare_area() const {
        int64_t spare = 0;
        for (size_t i = 0; i < boxes_.size(); ++i) spare += area(boxes_[i]) - batch_.fill(i);
        for (const Kind &kind : batch_.waiting()) spare -= area(kind.size) * kind.count;
        return spare;
    }

    void load(RuinRecreate &ruin_recreate) const {
        for (size_t i = 0; i < boxes_.size(); ++i) {
            ruin_recreate.add_page(batch_.pins(i));
            for (const Run &run : batch_.runs(i)) {
                RuinRecreate::Piece piece{pool_.listed(run.kind, 1), run.x, run.y, run.turned};
                for (int copy = 0; copy < run.count; ++copy) {
                    ruin_recreate.add_placed(piece);
                    (run.vertical ? piece.y : piece.x) += run.vertical ? piece.rect().h : piece.rect().w;
                }
            }
            ruin_recreate.resize(i, boxes_[i]);
        }
        for (const Kind &kind : batch_.waiting())
            for (int copy = 0; copy < kind.count; ++copy) ruin_recreate.add_waiting({kind, 0, 0, false});
    }

    // What still waits is left out if it was so before, or else goes back on the closed page.
    void propose(RuinRecreate &ruin_recreate) {
        const bool refills = ruin_recreate.waiting_area() > 0 && batch_.waiting().empty();
        if (refills && !(closed_ && ruin_recreate.lay_out_waiting(batch_.roomiest_box(*closed_)))) return;
        const auto add = [&](const RuinRecreate::Piece &piece) {
            batch_.add({piece.kind.source, piece.x, piece.y, 1, piece.turned, false});
        };
        batch_.begin_proposal();
        for (size_t i = 0; i < boxes_.size(); ++i) {
            ruin_recreate.for_pieces_on(i, add);
            if (refills && i == *closed_) ruin_recreate.for_waiting(add);
            batch_.end_page();
        }
        batch_.end_proposal();
        work_ += int64_t(20 * batch_.item_count());
    }

    void ruin_recreate(int64_t until) {
        size_t most_pins = 0;
        for (size_t i = 0; i < batch_.size(); ++i) most_pins = std::max(most_pins, batch_.pins(i).size());
        // Where not all can fit, area is what counts, and no item should push its way in.
        const bool may_all_fit = spare_area() >= 0 || batch_.waiting().empty();
        const float growth =
            may_all_fit ? kMinGrowth * float(1 << random_.below(4)) / float(batch_.size()) : 0;
        RuinRecreate ruin_recreate({batch_.size(), batch_.item_count(), most_pins}, growth, context_.kernels,
                                   random_, arena_);
        if (arena_.failed()) return;
        load(ruin_recreate);
        int64_t least_waiting = ruin_recreate.waiting_area();
        if (least_waiting == 0) propose(ruin_recreate);
        for (uint32_t steps = 1; least_waiting > 0 && work_ + ruin_recreate.work() < until; ++steps) {
            if (steps % 64 == 0 && context_.stop.is_due()) break;
            ruin_recreate.step();
            if (ruin_recreate.waiting_area() >= least_waiting) continue;
            least_waiting = ruin_recreate.waiting_area();
            propose(ruin_recreate);
        }
        work_ += ruin_recreate.work();
    }

    // The items on the pages that `is_chosen`, and the waiting ones, by falling area.
    template <class IsChosen> std::span<const Kind> list_kinds(IsChosen is_chosen) {
        List<Kind> kinds(arena_, batch_.item_count());
        if (arena_.failed()) return {};
        kinds.append(batch_.waiting());
        for (size_t i = 0; i < batch_.size(); ++i)
            for (const Run &run : is_chosen(i) ? batch_.runs(i) : std::span<const Run>())
                kinds.push(pool_.listed(run.kind, run.count));
        return merge_equal(kinds.span());
    }

    // The loose pages stand side by side in one box, with walls between them, and end level at its ceiling.
    void refit(int64_t work) {
        const bool is_transposed = random_.one_in(2);
        List<Rect> walls(arena_, 2 * batch_.size());
        const std::span<Rect> places = arena_.take<Rect>(batch_.size(), {});
        const std::span<const Kind> kinds = list_kinds([&](size_t i) { return batch_.is_loose(i); });
        if (arena_.failed()) return;
        Size all{};
        for (const Size box : boxes_) all.h = std::max(all.h, transposed(box, is_transposed).h);
        for (size_t i = 0; i < batch_.size(); ++i) {
            const Size box = transposed(boxes_[i], is_transposed);
            if (!batch_.is_loose(i) || box.w == 0) continue;
            if (all.w > 0) walls.push(transposed(Rect{all.w++, 0, 1, all.h}, is_transposed));
            if (box.h < all.h) walls.push(transposed(Rect{all.w, 0, box.w, all.h - box.h}, is_transposed));
            places[i] = transposed(Rect{all.w, all.h - box.h, box.w, box.h}, is_transposed);
            all.w += box.w;
        }
        const Pool pool(kinds, walls.span());
        if (pool.item_count == 0 || pool.item_area + pool.obstacle_area > area(all)) {
            work_ += work;
            return;
        }
        Trial trial(pool, context_.kernels, context_.stop, arena_);
        if (arena_.failed()) return;
        TrialPlan plan{.box = all, .is_transposed = is_transposed, .large_items = {}, .weights = {}};
        plan.beam_items = uint32_t(pool.item_count);
        plan.beam_width = random_beam_width(work, pool.item_count, random_);
        plan.tight_weights = random_tight_weights(random_);
        trial.place_large_items(plan, 0);
        if (trial.fill_gaps(plan, 0) == 0) propose(trial.finish(plan), kinds, places);
        work_ += trial.attempt().work;
    }

    // Each loose page gets the runs that begin in its place.
    void propose(std::span<const Run> runs, std::span<const Kind> kinds, std::span<const Rect> places) {
        batch_.begin_proposal();
        for (size_t i = 0; i < batch_.size(); ++i) {
            if (!batch_.is_loose(i)) {
                batch_.keep_page();
                continue;
            }
            for (Run run : runs) {
                run = {kinds[run.kind].source,
                       run.x - places[i].x,
                       run.y - places[i].y,
                       run.count,
                       run.turned,
                       run.vertical};
                if (run.x >= 0 && run.y >= 0 && run.x < places[i].w && run.y < places[i].h) batch_.add(run);
            }
            batch_.end_page();
        }
        batch_.end_proposal();
    }

    void shrink() {
        const std::span<const Kind> kinds = list_kinds([](size_t) { return true; });
        if (kinds.empty()) return;
        const Pool pool(kinds, batch_.pins(0));
        const Goal goal{.rules = rules_,
                        .least_area = least_page_area(pool, rules_, true),
                        .area_to_beat = area(batch_.page(0))};
        const std::optional<PageLayout> found = search(pool, goal, budget_, context_, arena_);
        if (!found) return;
        batch_.begin_proposal();
        for (const Run &run : pool.by_source(found->runs)) batch_.add(run);
        batch_.end_page();
        batch_.end_proposal();
    }

    Batch &batch_;
    const PageRules &rules_;
    const Pool &pool_;
    size_t least_pages_;
    Budget budget_;
    const SearchContext &context_;
    Arena &arena_;
    Random random_;
    std::span<Size> boxes_;
    std::optional<size_t> closed_; // the page that is to go
    int64_t work_ = 0;
};

} // namespace

void rework(Batch &batch, Rework way, size_t least_pages, Budget budget, const SearchContext &context,
            Arena &arena) {
    const Arena::Scope scope(arena);
    Reworker reworker(batch, least_pages, budget, context, arena);
    if (!arena.failed()) reworker.run(way);
}

} // namespace snug::detail
