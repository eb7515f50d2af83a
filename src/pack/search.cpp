#include "pack/search.h"

#include "base/parallel.h"
#include "pack/plain.h"

namespace snug::detail {
namespace {

constexpr size_t kMostChains = 8;
constexpr int64_t kLeastWorkForThreads = 300'000; // per stint; starting a thread costs tens of microseconds
constexpr int64_t kLeastWorkForABeam = 200'000;
constexpr int64_t kLongestStint = 400'000'000;

class Search {
  public:
    Search(const Pool &pool, const Goal &goal, Budget budget, const Workshop &workshop, Champion &champion,
           Arena &arena)
        : pool_(pool), goal_(goal), workshop_(workshop), champion_(champion), arena_(arena),
          random_(budget.seed), breeder_(pool, goal, random_, arena), work_left_(budget.work) {
        const int64_t trials = budget.work / trial_work(pool);
        const size_t count = size_t(std::clamp<int64_t>(trials / 4, 1, kMostChains));
        chains_ = List<Chain>(arena, count);
        if (arena.failed()) return;
        for (size_t i = 0; i < count; ++i) chains_.push(Chain(arena, pool));
        stint_work_ = count == 1 ? budget.work : std::max(budget.work / 256, 2 * trial_work(pool));
        stint_work_ = std::min(stint_work_, kLongestStint);
    }

    void run() {
        breeder_.make_opening(chains_[0].genome);
        if (champion_.cost() == Champion::kNone) {
            const bool is_alone = chains_.size() == 1;
            run_round(1, is_alone ? stint_work_ : 0, true);
        }
        if (is_over()) return;
        for (size_t i = 1; i < chains_.size(); ++i) add_newcomer(chains_[i]);
        while (work_left_ > 0 && !is_over()) {
            const auto count = int64_t(chains_.size());
            // The last round takes what would be too little for a round of its own.
            const int64_t work = work_left_ < 2 * count * stint_work_ ? work_left_ / count + 1 : stint_work_;
            run_round(chains_.size(), work, false);
            if (work_left_ > 0) select();
            stint_work_ = std::min(stint_work_ * 3 / 2, kLongestStint);
        }
    }

  private:
    bool is_over() {
        const bool is_unbeatable = goal_.aim == Goal::Aim::kSmallestPage
                                       ? champion_.cost() <= goal_.least_area
                                       : placed_area() == goal_.most_area(pool_);
        return is_unbeatable || arena_.failed() || workshop_.stop.is_due();
    }

    int64_t placed_area() const {
        int64_t total = 0;
        for (const Run &run : champion_.runs()) total += area(pool_.kinds[run.kind].size) * run.count;
        return total;
    }

    int64_t max_area() const { return std::min(champion_.cost() - 1, area(goal_.rules.limit)); }

    void run_round(size_t count, int64_t work, bool opens) {
        const Stint stint{work, champion_.cost(), opens};
        for (size_t i = 0; i < count; ++i) {
            chains_[i].rank = uint32_t(i);
            chains_[i].random = Random(random_.next());
        }
        parallel_for(
            count, work < kLeastWorkForThreads ? 1 : workshop_.threads, [&](size_t i, bool is_caller) {
                Arena own(arena_.memory());
                run_stint(chains_[i], stint, pool_, goal_, workshop_, champion_, is_caller ? arena_ : own);
            });
        champion_.close_ties();
        int64_t spent = 0;
        for (size_t i = 0; i < count; ++i) spent += std::max(chains_[i].spent, work);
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
    int64_t stint_work_ = 0;
    uint32_t styles_dealt_ = 0;
};

} // namespace

void search(const Pool &pool, const Goal &goal, Budget budget, const Workshop &workshop, Champion &champion,
            Arena &arena) {
    if (workshop.algorithm != SNUG_ALGORITHM_AUTO) return plain_pass(pool, goal, workshop, champion, arena);
    const Arena::Scope scope(arena);
    Search search(pool, goal, budget, workshop, champion, arena);
    if (!arena.failed()) search.run();
}

} // namespace snug::detail
