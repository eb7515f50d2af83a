#include "pack/search/search.h"

#include "base/integer.h"
#include "base/parallel.h"
#include "pack/search/plain.h"
#include "pack/search/probe.h"
#include "pack/search/rota.h"

namespace snug::detail {
namespace {

constexpr size_t kMostChains = 8;
constexpr int64_t kLeastWorkForThreads = 300'000; // per stint; starting a thread costs tens of microseconds
constexpr int64_t kLeastWorkForABeam = 200'000;
constexpr int64_t kFirstEndlessStint = 1'000'000;
constexpr int32_t kChainShare = 2;
constexpr int64_t kProbeStintFactor = 6; // a wide beam needs a long stint
constexpr int64_t kLongestStint = 400'000'000;

class Search {
  public:
    Search(const Pool &pool, const Goal &goal, Budget budget, const Workshop &workshop, Champion &champion,
           Arena &arena)
        : pool_(pool), goal_(goal), workshop_(workshop), champion_(champion), arena_(arena),
          random_(budget.seed), breeder_(pool, goal, random_, arena), work_left_(budget.work) {
        const int64_t trials = budget.work / trial_work(pool);
        const size_t count =
            tasks_for(size_t(std::clamp<int64_t>(trials / 14, 1, kMostChains)), budget, workshop);
        chains_ = List<Chain>(arena, count);
        if (budget.probes && goal.aim == Goal::Aim::kSmallestPage && count > 1)
            probes_ =
                arena.take<Probe>(tasks_for(budget.is_endless() ? 1 : count / 2, budget, workshop), Probe());
        if (arena.failed()) return;
        for (size_t i = 0; i < count; ++i) chains_.push(Chain(arena, pool));
        const int64_t first_stint = budget.is_endless() ? kFirstEndlessStint : budget.work / 256;
        stint_work_ = count == 1 ? budget.work : std::max(first_stint, trial_work(pool));
        stint_work_ = std::min(stint_work_, kLongestStint);
    }

    void run() {
        breeder_.make_opening(chains_[0].genome);
        if (champion_.cost() == Champion::kNone) {
            const bool is_alone = chains_.size() == 1;
            run_chains(1, is_alone ? stint_work_ : 0, true);
        }
        if (is_over()) return;
        for (size_t i = 1; i < chains_.size(); ++i) add_newcomer(chains_[i]);
        Rota<2> rota;
        while (work_left_ > 0 && !is_over()) {
            const int64_t work_before = work_left_;
            const int64_t cost_before = champion_.cost();
            if (rota.next({kChainShare, probe_share()}) == 0) {
                run_chains(chains_.size(), stint_for(chains_.size(), stint_work_), false);
                if (work_left_ > 0) select();
                stint_work_ = std::min(stint_work_ * 3 / 2, kLongestStint);
            } else {
                run_probes();
            }
            rota.record(work_before - work_left_, champion_.cost() < cost_before);
        }
    }

  private:
    bool is_over() {
        const bool is_unbeatable = goal_.aim == Goal::Aim::kSmallestPage
                                       ? champion_.cost() <= goal_.least_area
                                       : pool_.area_of(champion_.runs()) == goal_.most_area(pool_);
        return is_unbeatable || arena_.failed() || workshop_.stop.is_due();
    }

    int64_t max_area() const { return std::min(champion_.cost() - 1, area(goal_.rules.limit)); }

    int32_t probe_share() const {
        if (probes_.empty()) return 0;
        return pool_.item_count <= kMostTightItems ? 2 * kChainShare : kChainShare / 2;
    }

    // The last round takes what would be too little for a round of its own.
    int64_t stint_for(size_t count, int64_t usual) const {
        return work_left_ < 2 * int64_t(count) * usual ? work_left_ / int64_t(count) + 1 : usual;
    }

    void run_chains(size_t count, int64_t work, bool opens) {
        const Stint stint{work, champion_.cost(), opens};
        run_round(chains_.span().first(count), work, [&](Chain &chain, Arena &arena) {
            run_stint(chain, stint, pool_, goal_, workshop_, champion_, arena);
        });
    }

    void run_probes() {
        const Stint stint{stint_for(probes_.size(), std::min(kProbeStintFactor * stint_work_, kLongestStint)),
                          champion_.cost(), false};
        const Lead lead{chains_[0].genome, champion_.page()};
        run_round(probes_, stint.work, [&](Probe &probe, Arena &arena) {
            run_stint(probe, stint, lead, pool_, goal_, workshop_, champion_, arena);
        });
    }

    template <class Line, class RunStint> void run_round(std::span<Line> lines, int64_t work, RunStint run) {
        for (size_t i = 0; i < lines.size(); ++i) {
            lines[i].rank = uint32_t(i);
            lines[i].random = Random(random_.next());
        }
        parallel_for(lines.size(), work < kLeastWorkForThreads ? 1 : workshop_.threads,
                     [&](size_t i, bool is_caller) {
                         Arena own(arena_.memory());
                         run(lines[i], is_caller ? arena_ : own);
                     });
        champion_.close_ties();
        int64_t spent = 0;
        for (const Line &line : lines) spent += std::max(line.spent, work);
        work_left_ -= spent;
        if (workshop_.observer) workshop_.observer->on_work(spent);
    }

    // The styles take turns.
    Style next_style() {
        for (;;) {
            const auto style = Style(styles_dealt_++ % 3);
            const bool affordable = style != Style::kBeam || stint_work_ >= kLeastWorkForABeam;
            if (breeder_.suits(style) && affordable) return style;
        }
    }

    void add_newcomer(Chain &chain) {
        chain.boldness = kFirstBoldness;
        breeder_.make_random(chain.genome, next_style(), max_area());
    }

    void add_copy(Chain &chain, const Chain &original) {
        Genome &genome = chain.genome;
        chain.boldness = kFirstBoldness / 2;
        genome.copy_from(original.genome);
        if (const Style style = next_style(); style != genome.traits.style && random_.one_in(2))
            return breeder_.restyle(genome, style);
        genome.traits.heat = 128U >> random_.below(5);
        if (random_.one_in(3)) breeder_.pick_width(genome, max_area());
        breeder_.mutate(genome, max_area(), true);
    }

    void select() {
        const size_t count = chains_.size();
        if (count == 1) return;
        std::sort(chains_.begin(), chains_.end(), [](const Chain &a, const Chain &b) {
            return std::pair(a.promise, a.rank) < std::pair(b.promise, b.rank);
        });
        const size_t survivors = (count * 3 + 7) / 8;
        for (size_t i = survivors; i < count; ++i) {
            if (i < 2 * survivors)
                add_copy(chains_[i], chains_[i - survivors]);
            else
                add_newcomer(chains_[i]);
        }
    }

    const Pool &pool_;
    const Goal &goal_;
    const Workshop &workshop_;
    Champion &champion_;
    Arena &arena_;
    Random random_;
    Breeder breeder_;
    List<Chain> chains_;
    int64_t work_left_;
    std::span<Probe> probes_;
    int64_t stint_work_ = 0;
    uint32_t styles_dealt_ = 0;
};

} // namespace

size_t tasks_for(size_t usual, const Budget &budget, const Workshop &workshop) {
    const size_t threads = budget.is_endless() ? std::min(workshop.threads, kMaxThreads) : 1;
    return ceil_div(usual, threads) * threads;
}

void search(const Pool &pool, const Goal &goal, Budget budget, const Workshop &workshop, Champion &champion,
            Arena &arena) {
    if (workshop.algorithm != SNUG_ALGORITHM_AUTO) return plain_pass(pool, goal, workshop, champion, arena);
    const Arena::Scope scope(arena);
    Search search(pool, goal, budget, workshop, champion, arena);
    if (!arena.failed()) search.run();
}

} // namespace snug::detail
