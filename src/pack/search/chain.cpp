#include "pack/search/chain.h"

#include <utility>

namespace snug::detail {
namespace {

// A loss is how far a trial's page is above the lower bound, plus the area that it left out. These rank a
// trial behind all that got further.
constexpr int64_t kSkeletonFailed = int64_t{1} << 58;
constexpr int64_t kNoBox = int64_t{1} << 60;
constexpr int64_t kAnyLoss = int64_t{1} << 62;
constexpr int64_t kUntried = INT64_MAX;

constexpr int64_t kSetUpWork = 450;
constexpr int64_t kBeamStepWork = 450;
constexpr int64_t kMostBeamSteps = 1 << 20;
constexpr int64_t kMostBeamWidth = 4096;
constexpr int32_t kMostBoldness = 160;

class Walk {
  public:
    Walk(Chain &chain, const Stint &stint, const Pool &pool, const Goal &goal, const Workshop &workshop,
         Champion &champion, Arena &arena)
        : chain_(chain), stint_(stint), pool_(pool), goal_(goal), stop_(workshop.stop), champion_(champion),
          arena_(arena), trial_(pool, workshop.kernels, stop_, arena),
          breeder_(pool, goal, chain.random, arena), candidate_(arena, pool),
          cost_to_beat_(stint.cost_to_beat) {}

    void run() {
        chain_.promise = kUntried;
        if (stint_.opens && seeks_smallest()) try_without_ceiling();
        if (stint_.opens && cost_to_beat_ == Champion::kNone && !arena_.failed()) step();
        // Reading the clock would take a good part of a small skeleton's time.
        for (uint32_t steps = 0; work() < stint_.work && !arena_.failed() && !is_unbeatable(); ++steps) {
            if ((steps % 16 == 0 || pool_.item_count > kFewItems) && stop_.is_due()) break;
            step();
        }
        chain_.spent = work();
    }

  private:
    bool seeks_smallest() const { return goal_.aim == Goal::Aim::kSmallestPage; }
    int64_t &work() { return trial_.attempt().work; }
    bool is_unbeatable() const { return seeks_smallest() ? cost_to_beat_ <= goal_.least_area : is_full_; }
    int64_t max_area() const { return std::min(cost_to_beat_ - 1, area(goal_.rules.limit)); }

    void step() {
        candidate_.copy_from(chain_.genome);
        if (loss_ != kUntried) breeder_.mutate(candidate_, max_area(), loss_ < kSkeletonFailed);
        candidate_.traits.taste.seed = chain_.random.next();
        const int64_t cost_before = cost_to_beat_;
        const int64_t acceptable = loss_ == kUntried ? kAnyLoss : loss_ + allowance();
        const int64_t loss = seeks_smallest() ? try_smaller(acceptable) : try_fuller();
        const bool improved = cost_to_beat_ < cost_before;
        chain_.promise = std::min(chain_.promise, loss);
        if (loss > acceptable && !improved) return;

        candidate_.traits.first_miss = uint32_t(trial_.first_miss());
        chain_.genome.copy_from(candidate_);
        loss_ = loss;
        if (!seeks_smallest()) return;
        if (improved || (loss < kSkeletonFailed && breeder_.promote_missed(chain_.genome, trial_.attempt())))
            loss_ = kUntried;
    }

    // How much worse the next trial may be and still be kept. It falls to nothing over the stint.
    int64_t allowance() {
        const int64_t left = 256 - std::min<int64_t>(work() * 256 / std::max<int64_t>(stint_.work, 1), 256);
        const int64_t draw = chain_.random.below(256);
        const int64_t luck = draw * draw * left >> 16;
        const Genome::Traits &traits = chain_.genome.traits;
        if (loss_ < kSkeletonFailed && traits.style != Style::kSkeletonOnly)
            return std::abs(loss_) / 1024 * luck;
        return int64_t{pool_.typical_side} * pool_.typical_side * traits.heat * luck >> 16;
    }

    Recipe recipe_for(const Genome &genome, Size box) const {
        const Genome::Traits &traits = genome.traits;
        Recipe recipe{box, traits.transposed, genome.bones.span(), traits.rule, traits.cuts, traits.taste};
        recipe.must_finish = stint_.opens && cost_to_beat_ == Champion::kNone;
        if (traits.style == Style::kBeam) {
            const size_t loose = std::max<size_t>(pool_.item_count - genome.bones.size(), 1);
            recipe.beam_items = uint32_t(std::min<size_t>(traits.beam_items, loose));
            // Wide enough that about two trials fill the stint.
            const int64_t steps = std::min(stint_.work / 2 / kBeamStepWork, kMostBeamSteps);
            recipe.beam_width = uint32_t(std::clamp<int64_t>(steps / recipe.beam_items, 1, kMostBeamWidth));
        }
        return recipe;
    }

    void try_without_ceiling() {
        const Recipe recipe =
            recipe_for(chain_.genome, goal_.rules.open_box(chain_.genome.traits.width, pool_));
        if (trial_.place_skeleton(recipe, 0) == 0 && trial_.fill_gaps(recipe) == 0) offer_page(recipe);
    }

    // Filling gaps is costly, so it cannot afford to gain one row of pixels at a time.
    int64_t aimed_area() const {
        if (cost_to_beat_ == Champion::kNone || candidate_.traits.style == Style::kSkeletonOnly)
            return max_area();
        return max_area() - (max_area() - goal_.least_area) * chain_.boldness / 256;
    }

    int64_t try_smaller(int64_t acceptable) {
        const bool transposed = candidate_.traits.transposed;
        const PageRules rules = goal_.rules.transposed(transposed);
        const Pool pool = pool_.transposed(transposed);
        const int64_t work_before = std::exchange(work(), work() + kSetUpWork);
        std::optional<Size> page = rules.page_within(aimed_area(), candidate_.traits.width, pool);
        if (!page) page = rules.page_within(max_area(), candidate_.traits.width, pool);
        if (!page) {
            breeder_.pick_width(candidate_, max_area());
            return kNoBox;
        }
        const Recipe recipe = recipe_for(candidate_, rules.box_of(*page));
        const bool is_whole = candidate_.bones.size() == pool_.item_count;
        // The loss if all fits. It is the same for every width, so that none is favoured for its rounding.
        const int64_t spare =
            (is_whole ? max_area() : std::max(aimed_area(), area(*page))) - goal_.least_area;
        const int64_t base = is_whole ? spare : kSkeletonFailed;
        if (const int64_t lost = trial_.place_skeleton(recipe, std::max<int64_t>(acceptable - base, 0));
            lost > 0) {
            ease_aim_after_stalling(work() - work_before);
            return base + lost;
        }
        const int64_t tolerance = std::clamp<int64_t>(acceptable - spare, 0, 2 * std::max<int64_t>(spare, 0));
        if (const int64_t lost = trial_.fill_gaps(recipe, tolerance); lost > 0) {
            ease_aim_towards(goal_.least_area + spare + lost * 3 / 2);
            return spare + lost;
        }
        chain_.boldness = std::min(2 * chain_.boldness + 64, kMostBoldness);
        return offer_page(recipe) - goal_.least_area;
    }

    // A skeleton gets about the work of one fill to meet each aim.
    void ease_aim_after_stalling(int64_t spent) {
        stalled_work_ += spent;
        if (stalled_work_ <= std::min(trial_work(pool_), stint_.work / 4)) return;
        stalled_work_ = 0;
        chain_.boldness = chain_.boldness * 3 / 4;
    }

    // A fill that nearly fitted shows what area would have been enough.
    void ease_aim_towards(int64_t enough) {
        const int64_t gain = std::max<int64_t>(max_area() - enough, 0);
        const int64_t implied = gain * 256 / std::max<int64_t>(max_area() - goal_.least_area, 1);
        chain_.boldness = int32_t(std::clamp<int64_t>(implied, chain_.boldness * 3 / 8, chain_.boldness));
    }

    // Returns the page's area.
    int64_t offer_page(const Recipe &recipe) {
        const std::span<const Run> runs = trial_.finish(recipe);
        const std::optional<Size> page = goal_.rules.page_around(pool_.extent_of(runs));
        if (!page) return kNoBox;
        if (area(*page) < cost_to_beat_) {
            cost_to_beat_ = area(*page);
            champion_.offer(cost_to_beat_, chain_.rank, runs, *page);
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
        const Recipe recipe = recipe_for(candidate_, flipped(goal_.box, candidate_.traits.transposed));
        trial_.place_skeleton(recipe, INT64_MAX);
        if (candidate_.bones.size() < pool_.item_count) trial_.fill_gaps(recipe);
        const int64_t value = value_placed();
        if (-value < cost_to_beat_) {
            cost_to_beat_ = -value;
            is_full_ = trial_.attempt().placed_area == goal_.most_area(pool_);
            champion_.offer(cost_to_beat_, chain_.rank, trial_.finish(recipe), {});
        }
        return area(goal_.box) - value;
    }

    Chain &chain_;
    const Stint &stint_;
    const Pool &pool_;
    const Goal &goal_;
    Stop &stop_;
    Champion &champion_;
    Arena &arena_;
    Trial trial_;
    Breeder breeder_;
    Genome candidate_;
    int64_t cost_to_beat_;
    int64_t loss_ = kUntried;  // of the chain's genome, against the present cost to beat
    int64_t stalled_work_ = 0; // on skeletons that failed, since the aim last eased
    bool is_full_ = false;
};

} // namespace

void run_stint(Chain &chain, const Stint &stint, const Pool &pool, const Goal &goal, const Workshop &workshop,
               Champion &champion, Arena &arena) {
    const Arena::Scope scope(arena);
    Walk walk(chain, stint, pool, goal, workshop, champion, arena);
    if (!arena.failed()) walk.run();
}

} // namespace snug::detail
