#include "pack/search/search.h"

#include "base/integer.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "pack/search/beam_restart.h"
#include "pack/search/plain.h"
#include "pack/search/scheduler.h"

namespace snug::detail {
namespace {

constexpr int64_t kMinWorkForThreads = 300'000; // per epoch; starting a thread costs tens of microseconds
constexpr int64_t kWorkForNoItems = 10'000;     // each item makes it four times as much
constexpr int64_t kFirstEndlessEpoch = 1'000'000;
constexpr int32_t kAnnealerShare = 2;
constexpr int64_t kRestartEpochFactor = 6; // a wide beam needs a long epoch
constexpr int64_t kLongestEpoch = 400'000'000;

class Search {
  public:
    Search(const Pool &pool, const Goal &goal, Budget budget, const SearchContext &context,
           Incumbent &incumbent, Arena &arena)
        : pool_(pool), goal_(goal), context_(context), incumbent_(incumbent), arena_(arena),
          random_(budget.seed), mutator_(pool, goal, random_, arena), work_left_(budget.work) {
        const int64_t trials = budget.work / trial_work(pool);
        const size_t count = tasks_for(
            size_t(std::clamp<int64_t>(trials / tuning.trials_per_annealer, 1, tuning.max_annealers)), budget,
            context);
        annealers_ = List<Annealer>(arena, count);
        if (kHasBestEffort && budget.restarts && goal.aim == Goal::Aim::kSmallestPage && count > 1)
            restarts_ = arena.take<BeamRestart>(
                tasks_for(budget.is_endless() ? 1 : count / 2, budget, context), BeamRestart());
        if (arena.failed()) return;
        for (size_t i = 0; i < count; ++i) annealers_.push(Annealer(arena, pool));
        const int64_t first_epoch =
            budget.is_endless() ? kFirstEndlessEpoch : budget.work / 4096 * tuning.first_epoch;
        epoch_work_ = count == 1 ? budget.work : std::max(first_epoch, trial_work(pool));
        epoch_work_ = std::min(epoch_work_, kLongestEpoch);
    }

    void run() {
        mutator_.make_opening(annealers_[0].genome);
        if (incumbent_.cost() == Incumbent::kNone) {
            const bool is_alone = annealers_.size() == 1;
            run_annealers(1, is_alone ? epoch_work_ : 0, true);
        }
        if (is_over()) return;
        for (size_t i = 1; i < annealers_.size(); ++i) add_newcomer(annealers_[i]);
        OperatorScheduler<2> scheduler;
        while (work_left_ > 0 && !is_over()) {
            const int64_t work_before = work_left_;
            const int64_t cost_before = incumbent_.cost();
            if (scheduler.next({kAnnealerShare, restart_share()}) == 0) {
                run_annealers(annealers_.size(), epoch_for(annealers_.size(), epoch_work_), false);
                if (work_left_ > 0) select();
                epoch_work_ = std::min(epoch_work_ + epoch_work_ / 16 * tuning.epoch_growth, kLongestEpoch);
            } else {
                run_restarts();
            }
            scheduler.record(work_before - work_left_, incumbent_.cost() < cost_before);
        }
    }

  private:
    bool is_over() {
        const bool is_unbeatable = goal_.aim == Goal::Aim::kSmallestPage
                                       ? incumbent_.cost() <= goal_.least_area
                                       : pool_.area_of(incumbent_.runs()) == goal_.most_area(pool_);
        return is_unbeatable || arena_.failed() || context_.stop.is_due();
    }

    int64_t max_area() const { return std::min(incumbent_.cost() - 1, area(goal_.rules.limit)); }

    int32_t restart_share() const {
        if (restarts_.empty()) return 0;
        return pool_.item_count <= kMaxTightItems ? tuning.restart_share : tuning.restart_share / 4;
    }

    // The last round takes what would be too little for a round of its own.
    int64_t epoch_for(size_t count, int64_t usual) const {
        return work_left_ < 2 * int64_t(count) * usual ? work_left_ / int64_t(count) + 1 : usual;
    }

    void run_annealers(size_t count, int64_t work, bool opens) {
        const Epoch epoch{work, incumbent_.cost(), opens};
        run_round(annealers_.span().first(count), work, [&](Annealer &annealer, Arena &arena) {
            run_epoch(annealer, epoch, pool_, goal_, context_, incumbent_, arena);
        });
    }

    void run_restarts() {
        if constexpr (kHasBestEffort) {
            const Epoch epoch{
                epoch_for(restarts_.size(), std::min(kRestartEpochFactor * epoch_work_, kLongestEpoch)),
                incumbent_.cost(), false};
            const Lead lead{annealers_[0].genome, incumbent_.page()};
            run_round(restarts_, epoch.work, [&](auto &restart, Arena &arena) {
                run_epoch(restart, epoch, lead, pool_, goal_, context_, incumbent_, arena);
            });
        }
    }

    template <class Line, class RunEpoch> void run_round(std::span<Line> lines, int64_t work, RunEpoch run) {
        for (size_t i = 0; i < lines.size(); ++i) {
            lines[i].rank = uint32_t(i);
            lines[i].random = Random(random_.next());
        }
        parallel_for(lines.size(), work < kMinWorkForThreads ? 1 : context_.threads,
                     [&](size_t i, bool is_caller) {
                         Arena own(arena_.memory());
                         run(lines[i], is_caller ? arena_ : own);
                     });
        incumbent_.close_ties();
        int64_t spent = 0;
        for (const Line &line : lines) spent += std::max(line.spent, work);
        work_left_ -= spent;
        if (context_.observer)
            context_.observer->on_work(spent, goal_.is_whole_layout ? incumbent_.cost() : Incumbent::kNone);
    }

    void add_newcomer(Annealer &annealer) {
        annealer.target_gain = tuning.first_gain;
        const bool fills_gaps =
            newcomers_++ % 2 == 0 ? !mutator_.suits(Style::kMaxRectsOnly) : mutator_.suits(Style::kGreedy);
        mutator_.make_random(annealer.genome, fills_gaps ? Style::kGreedy : Style::kMaxRectsOnly, max_area());
    }

    void add_copy(Annealer &annealer, const Annealer &original) {
        Genome &genome = annealer.genome;
        annealer.target_gain = tuning.first_gain / 2;
        genome.copy_from(original.genome);
        genome.traits.heat = tuning.heat >> random_.below(5);
        if (random_.with_odds(tuning.copy_width_odds)) mutator_.pick_width(genome, max_area());
        mutator_.mutate(genome, max_area(), true);
    }

    void select() {
        const size_t count = annealers_.size();
        if (count == 1) return;
        heap_sort(annealers_.span(),
                  [](const Annealer &each) { return std::pair(each.best_loss, each.rank); });
        const size_t survivors = (count * size_t(tuning.survivors) + 255) / 256;
        for (size_t i = survivors; i < count; ++i) {
            if (i < 2 * survivors)
                add_copy(annealers_[i], annealers_[i - survivors]);
            else
                add_newcomer(annealers_[i]);
        }
    }

    const Pool &pool_;
    const Goal &goal_;
    const SearchContext &context_;
    Incumbent &incumbent_;
    Arena &arena_;
    Random random_;
    Mutator mutator_;
    List<Annealer> annealers_;
    int64_t work_left_;
    std::span<BeamRestart> restarts_;
    int64_t epoch_work_ = 0;
    uint32_t newcomers_ = 0;
};

} // namespace

size_t tasks_for(size_t usual, const Budget &budget, const SearchContext &context) {
    const size_t threads = budget.is_endless() ? std::min(context.threads, kMaxThreads) : 1;
    return ceil_div(usual, threads) * threads;
}

SNUG_COLD std::optional<PageLayout> search(const Pool &pool, const Goal &goal, Budget budget,
                                           const SearchContext &context, Arena &arena) {
    Incumbent incumbent(arena, pool, goal.area_to_beat);
    const Arena::Scope scope(arena);
    if (arena.failed() || goal.area_to_beat <= goal.least_area) return std::nullopt;
    // A few items have few layouts, and a longer search for a first one would only repeat them.
    const size_t rects = std::min<size_t>(pool.item_count + pool.obstacles.size(), 16);
    if (goal.area_to_beat == INT64_MAX) budget.work = std::min(budget.work, kWorkForNoItems << 2 * rects);
    if (context.algorithm != SNUG_ALGORITHM_AUTO) {
        plain_pass(pool, goal, context, incumbent, arena);
    } else if (Search search(pool, goal, budget, context, incumbent, arena); !arena.failed()) {
        search.run();
    }
    return incumbent.found() ? std::optional(PageLayout{incumbent.runs(), incumbent.page()}) : std::nullopt;
}

} // namespace snug::detail
