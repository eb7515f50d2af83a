#include "pack/search/annealer.h"

#include "base/integer.h"

#include <utility>

namespace snug::detail {
namespace {

// A loss is how far a trial's page is above the lower bound, plus the area that it left out. These rank a
// trial behind all that got further.
constexpr int64_t kLargeItemsFailed = int64_t{1} << 58;
constexpr int64_t kNoBox = int64_t{1} << 60;
constexpr int64_t kAnyLoss = int64_t{1} << 62;
constexpr int64_t kUntried = INT64_MAX;

constexpr int64_t kSetUpWork = 450;

class AnnealingLoop {
  public:
    AnnealingLoop(Annealer &annealer, const Epoch &epoch, const Pool &pool, const Goal &goal,
                  const SearchContext &context, Incumbent &incumbent, Arena &arena)
        : annealer_(annealer), epoch_(epoch), pool_(pool), goal_(goal), stop_(context.stop),
          incumbent_(incumbent), arena_(arena), trial_(pool, context.kernels, stop_, arena),
          mutator_(pool, goal, annealer.random, arena), candidate_(arena, pool),
          cost_to_beat_(epoch.cost_to_beat) {}

    void run() {
        annealer_.best_loss = kUntried;
        if (epoch_.opens && seeks_smallest()) try_without_ceiling();
        if (epoch_.opens && cost_to_beat_ == Incumbent::kNone && !arena_.failed()) step();
        // Reading the clock would take a good part of a small trial's time.
        for (uint32_t steps = 0; work() < work_allowed() && !arena_.failed() && !is_unbeatable(); ++steps) {
            if ((steps % 16 == 0 || pool_.item_count > size_t(tuning.few_items)) && stop_.is_due()) break;
            step();
        }
        annealer_.spent = work();
    }

  private:
    bool seeks_smallest() const { return goal_.aim == Goal::Aim::kSmallestPage; }
    int64_t &work() { return trial_.attempt().work; }
    bool is_unbeatable() const { return seeks_smallest() ? cost_to_beat_ <= goal_.least_area : is_full_; }
    int64_t max_area() const { return std::min(cost_to_beat_ - 1, area(goal_.rules.limit)); }

    void step() {
        candidate_.copy_from(annealer_.genome);
        if (epoch_.opens && cost_to_beat_ != Incumbent::kNone && goal_.has_free_width() &&
            widths_tried_++ < tuning.width_trials) {
            mutator_.scan_width(candidate_, max_area(), annealer_.random.one_in(2));
        } else if (loss_ != kUntried) {
            mutator_.mutate(candidate_, max_area(), loss_ < kLargeItemsFailed);
        }
        candidate_.traits.weights.seed = annealer_.random.next();
        const int64_t cost_before = cost_to_beat_;
        const int64_t acceptable = loss_ == kUntried ? kAnyLoss : loss_ + allowance();
        const int64_t loss = seeks_smallest() ? try_smaller(acceptable) : try_fuller();
        const bool improved = cost_to_beat_ < cost_before;
        annealer_.best_loss = std::min(annealer_.best_loss, loss);
        if (loss > acceptable && !improved) return;

        candidate_.traits.first_miss = uint32_t(trial_.first_miss());
        annealer_.genome.copy_from(candidate_);
        loss_ = loss;
        if (improved && seeks_smallest()) loss_ = kUntried;
    }

    // How much worse the next trial may be and still be kept. It falls to nothing over the epoch.
    int64_t allowance() {
        const int64_t left = 256 - std::min<int64_t>(work() * 256 / std::max<int64_t>(epoch_.work, 1), 256);
        const int64_t draw = annealer_.random.below(256);
        const int64_t luck = draw * draw * left >> 16;
        const Genome::Traits &traits = annealer_.genome.traits;
        if (loss_ < kLargeItemsFailed && traits.style != Style::kMaxRectsOnly)
            return std::abs(loss_) / 1024 * luck;
        return int64_t{pool_.typical_side} * pool_.typical_side * traits.heat * luck >> 16;
    }

    TrialPlan plan_for(const Genome &genome, Size box) const {
        const Genome::Traits &traits = genome.traits;
        TrialPlan plan{box,         traits.is_transposed, genome.large_items.span(),
                       traits.rule, traits.cuts,          traits.weights};
        plan.must_finish = epoch_.opens && cost_to_beat_ == Incumbent::kNone;
        return plan;
    }

    TrialPlan open_plan() const {
        return plan_for(annealer_.genome, goal_.rules.open_box(annealer_.genome.traits.width, pool_));
    }

    // Large items that tower above the rest would waste the fill, and are quick to try at other widths.
    void choose_first_width() {
        Genome &genome = annealer_.genome;
        const int64_t all_area = pool_.item_area + pool_.obstacle_area;
        std::pair best(INT64_MAX, genome.traits.width);
        for (int32_t tries = 0; tries < tuning.opening_tries; ++tries) {
            const TrialPlan plan = open_plan();
            if (trial_.place_large_items(plan, 0) == 0)
                best = std::min(best,
                                {int64_t{plan.box.w} * pool_.extent_of(trial_.attempt().runs.span()).used.h,
                                 genome.traits.width});
            if (best.first <= all_area / 3) break;
            mutator_.scan_width(genome, all_area + all_area / 16, false);
        }
        genome.traits.width = best.second;
    }

    void try_without_ceiling() {
        if (annealer_.genome.large_items.size() < pool_.item_count && goal_.has_free_width())
            choose_first_width();
        const TrialPlan plan = open_plan();
        if (trial_.place_large_items(plan, 0) == 0 && trial_.fill_gaps_lowest(plan) == 0) offer_page(plan);
        annealer_.target_gain = tuning.scan_gain;
    }

    // The more a first page wastes, the likelier that another trial pays.
    int64_t work_allowed() const {
        if (!epoch_.opens || !seeks_smallest() || cost_to_beat_ == Incumbent::kNone || epoch_.work == 0)
            return epoch_.work;
        const int64_t waste =
            std::min<int64_t>((cost_to_beat_ - goal_.least_area) / (cost_to_beat_ / 1024 + 1), 128);
        const int64_t trial = trial_work(pool_);
        return epoch_.work +
               (trial * tuning.poor_opening + floor_sqrt(trial) * 64 * tuning.poor_root) * waste / 4096;
    }

    // Filling gaps is costly, so it cannot afford to gain one row of pixels at a time.
    int64_t aimed_area() const {
        if (cost_to_beat_ == Incumbent::kNone || candidate_.traits.style == Style::kMaxRectsOnly)
            return max_area();
        return max_area() - (max_area() - goal_.least_area) * annealer_.target_gain / 256;
    }

    int64_t try_smaller(int64_t acceptable) {
        const bool is_transposed = candidate_.traits.is_transposed;
        const PageRules rules = goal_.rules.transposed(is_transposed);
        const Pool pool = pool_.transposed(is_transposed);
        const int64_t work_before = std::exchange(work(), work() + kSetUpWork);
        std::optional<Size> page = rules.page_within(aimed_area(), candidate_.traits.width, pool);
        if (!page) page = rules.page_within(max_area(), candidate_.traits.width, pool);
        if (!page) {
            mutator_.pick_width(candidate_, max_area());
            return kNoBox;
        }
        const TrialPlan plan = plan_for(candidate_, rules.box_of(*page));
        const bool is_whole = candidate_.large_items.size() == pool_.item_count;
        // The loss if all fits. It is the same for every width, so that none is favoured for its rounding.
        const int64_t spare =
            (is_whole ? max_area() : std::max(aimed_area(), area(*page))) - goal_.least_area;
        const int64_t base = is_whole ? spare : kLargeItemsFailed;
        if (const int64_t lost = trial_.place_large_items(plan, std::max<int64_t>(acceptable - base, 0));
            lost > 0) {
            ease_aim_after_stalling(work() - work_before);
            return base + lost;
        }
        const int64_t tolerance = std::clamp<int64_t>(
            acceptable - spare, 0, std::max<int64_t>(spare, 0) / 16 * tuning.fill_tolerance);
        if (const int64_t lost = trial_.fill_gaps(plan, tolerance); lost > 0) {
            ease_aim_towards(goal_.least_area + spare + lost * tuning.miss_margin / 16);
            return spare + lost;
        }
        annealer_.target_gain = std::min(2 * annealer_.target_gain + 64, tuning.max_gain);
        return offer_page(plan) - goal_.least_area;
    }

    // The large items get about the work of one fill to meet each aim.
    void ease_aim_after_stalling(int64_t spent) {
        stalled_work_ += spent;
        if (stalled_work_ <= std::min(trial_work(pool_), epoch_.work / 4)) return;
        stalled_work_ = 0;
        annealer_.target_gain = annealer_.target_gain * 3 / 4;
    }

    // A fill that nearly fitted shows what area would have been enough.
    void ease_aim_towards(int64_t enough) {
        const int64_t gain = std::max<int64_t>(max_area() - enough, 0);
        const int64_t implied = gain * 256 / std::max<int64_t>(max_area() - goal_.least_area, 1);
        annealer_.target_gain = int32_t(std::clamp<int64_t>(
            implied, annealer_.target_gain * tuning.gain_after_miss / 256, annealer_.target_gain));
    }

    // Returns the page's area.
    int64_t offer_page(const TrialPlan &plan) {
        const std::span<const Run> runs = trial_.finish(plan);
        const std::optional<Size> page = goal_.rules.page_around(pool_.extent_of(runs));
        if (!page) return kNoBox;
        assert(area(*page) >= goal_.least_area);
        if (area(*page) < cost_to_beat_) {
            cost_to_beat_ = area(*page);
            incumbent_.offer(cost_to_beat_, annealer_.rank, runs, *page);
        }
        return area(*page);
    }

    int64_t value_placed() {
        const Attempt &attempt = trial_.attempt();
        if (goal_.premium == 0) return attempt.placed_area;
        int64_t premiums = 0;
        for (const Run &run : attempt.runs) {
            const Size size = pool_.kinds[run.kind].size;
            const int64_t share = int64_t{size.w + size.h} * 256 / (goal_.box.w + goal_.box.h);
            premiums += area(size) * run.count * share;
        }
        work() += int64_t(8 * attempt.runs.size());
        return attempt.placed_area + (premiums * goal_.premium >> 16);
    }

    int64_t try_fuller() {
        const TrialPlan plan = plan_for(candidate_, transposed(goal_.box, candidate_.traits.is_transposed));
        trial_.place_large_items(plan, INT64_MAX);
        if (candidate_.large_items.size() < pool_.item_count) trial_.fill_gaps(plan);
        const int64_t value = value_placed();
        if (-value < cost_to_beat_) {
            cost_to_beat_ = -value;
            is_full_ = trial_.attempt().placed_area == goal_.most_area(pool_);
            incumbent_.offer(cost_to_beat_, annealer_.rank, trial_.finish(plan), {});
        }
        return area(goal_.box) - value;
    }

    Annealer &annealer_;
    const Epoch &epoch_;
    const Pool &pool_;
    const Goal &goal_;
    Stop &stop_;
    Incumbent &incumbent_;
    Arena &arena_;
    Trial trial_;
    Mutator mutator_;
    Genome candidate_;
    int64_t cost_to_beat_;
    int64_t loss_ = kUntried;  // of the annealer's genome, against the present cost to beat
    int64_t stalled_work_ = 0; // on large items that did not fit, since the aim last eased
    int32_t widths_tried_ = 0;
    bool is_full_ = false;
};

} // namespace

void run_epoch(Annealer &annealer, const Epoch &epoch, const Pool &pool, const Goal &goal,
               const SearchContext &context, Incumbent &incumbent, Arena &arena) {
    const Arena::Scope scope(arena);
    AnnealingLoop loop(annealer, epoch, pool, goal, context, incumbent, arena);
    if (!arena.failed()) loop.run();
}

} // namespace snug::detail
