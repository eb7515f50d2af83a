// The odds and the weights here were tried on cut rectangles, uniform sizes, sprites and glyphs. The optimum
// is flat, and no one setting suits all of those, so each is drawn from a range.
#include "pack/search/beam_restart.h"

#include <bit>

namespace snug::detail {
namespace {

constexpr int64_t kTightStepWork = 450;
constexpr int64_t kRestartSetUpWork = 2000;
constexpr int32_t kMaxRestartGain = 80 << 8;
constexpr int kOctavesOfWidth = 3;
constexpr int32_t kMaxWidthsScanned = 512;

// Between a half and twice the value.
double around(double value, Random &random) {
    const double factor = random.between(32, 64) / 32.0;
    return random.one_in(2) ? value * factor : value / factor;
}

class RestartLoop {
  public:
    RestartLoop(BeamRestart &restart, const Epoch &epoch, const Lead &lead, const Pool &pool,
                const Goal &goal, const SearchContext &context, Incumbent &incumbent, Arena &arena)
        : restart_(restart), random_(restart.random), epoch_(epoch), lead_(lead), pool_(pool), goal_(goal),
          stop_(context.stop), incumbent_(incumbent), arena_(arena),
          trial_(pool, context.kernels, stop_, arena), mutator_(pool, goal, restart.random, arena),
          genome_(arena, pool), best_page_(lead.page), cost_to_beat_(epoch.cost_to_beat) {}

    void run() {
        while (work() < epoch_.work && cost_to_beat_ > goal_.least_area && !arena_.failed() &&
               !stop_.is_due())
            step();
        restart_.spent = work();
    }

  private:
    int64_t &work() { return trial_.attempt().work; }
    int64_t max_area() const { return std::min(cost_to_beat_ - 1, area(goal_.rules.limit)); }

    // The tight beam can place large items itself, but an annealer may have found a better order for a few
    // giants.
    void draw_genome() {
        const Genome &leader = lead_.genome;
        if (!leader.large_items.empty() && leader.traits.style != Style::kMaxRectsOnly && random_.one_in(3))
            return genome_.copy_from(leader);
        mutator_.make_random(genome_, Style::kGreedy, max_area());
        if (!random_.one_in(pool_.item_count <= kMaxTightItems ? 10 : 2)) genome_.large_items.clear();
        if (best_page_.w > 0 && random_.one_in(3))
            genome_.traits.width = transposed(goal_.rules.box_of(best_page_), genome_.traits.is_transposed).w;
    }

    std::optional<Size> page_within(int64_t most, int32_t width) const {
        const bool is_transposed = genome_.traits.is_transposed;
        return goal_.rules.transposed(is_transposed)
            .page_within(most, width, pool_.transposed(is_transposed));
    }

    // With no room to spare, nearly every wrong move fails at once. So items that were cut from one rectangle
    // go back into it more easily than into a slightly larger one.
    std::optional<Size> perfect_page() {
        if (goal_.least_area > max_area() || !genome_.large_items.empty() ||
            pool_.item_count > kMaxTightItems)
            return std::nullopt;
        const int32_t tries = goal_.rules.fixed_width || goal_.rules.fixed_height ? 1 : kMaxWidthsScanned;
        work() += 50 * tries;
        for (int32_t i = 0; i < tries; ++i) {
            const std::optional<Size> page = page_within(goal_.least_area, genome_.traits.width + i);
            if (page && area(goal_.rules.box_of(*page)) == pool_.item_area + pool_.obstacle_area) return page;
        }
        return std::nullopt;
    }

    void step() {
        work() += kRestartSetUpWork + int64_t(8 * pool_.kinds.size());
        draw_genome();
        std::optional<Size> page = random_.one_in(3) ? perfect_page() : std::nullopt;
        const bool is_long_shot = page.has_value();
        const int64_t aim = max_area() - (max_area() - goal_.least_area) * restart_.target_gain / 65536;
        if (!page) page = page_within(aim, genome_.traits.width);
        if (!page) page = page_within(max_area(), genome_.traits.width);
        if (!page) return;
        if (try_page(*page))
            restart_.target_gain = std::min(2 * restart_.target_gain + 2048, kMaxRestartGain);
        else if (!is_long_shot)
            restart_.target_gain = restart_.target_gain * 13 / 16;
    }

    bool try_page(Size page) {
        const Genome::Traits &traits = genome_.traits;
        TrialPlan plan{goal_.rules.box_of(page),
                       traits.is_transposed,
                       genome_.large_items.span(),
                       traits.rule,
                       traits.cuts,
                       traits.weights};
        plan.weights.seed = random_.next();
        const size_t loose = std::max<size_t>(pool_.item_count - genome_.large_items.size(), 1);
        plan.beam_items = uint32_t(loose <= kMaxTightItems ? loose : kMaxTightItems >> random_.below(4));
        plan.beam_width = random_beam_width(epoch_.work, plan.beam_items, random_);
        plan.tight_weights = random_tight_weights(random_);
        if (trial_.place_large_items(plan, 0) > 0 || trial_.fill_gaps(plan, 0) > 0) return false;
        const std::span<const Run> runs = trial_.finish(plan);
        const std::optional<Size> found = goal_.rules.page_around(pool_.extent_of(runs));
        if (!found || area(*found) >= cost_to_beat_) return false;
        best_page_ = *found;
        cost_to_beat_ = area(*found);
        incumbent_.offer(cost_to_beat_, restart_.rank, runs, *found);
        return true;
    }

    BeamRestart &restart_;
    Random &random_;
    const Epoch &epoch_;
    const Lead &lead_;
    const Pool &pool_;
    const Goal &goal_;
    Stop &stop_;
    Incumbent &incumbent_;
    Arena &arena_;
    Trial trial_;
    Mutator mutator_;
    Genome genome_;
    Size best_page_;
    int64_t cost_to_beat_;
};

} // namespace

TightWeights random_tight_weights(Random &random) {
    TightWeights tight_weights{
        .weights = {.by_height = 16, .by_width = 16, .urgency = 4096, .narrowest_first = !random.one_in(4)}};
    tight_weights.weights.by_area = uint8_t(64 >> random.below(6));
    tight_weights.weights.noise = uint8_t(64 >> random.below(4));
    tight_weights.weights.seed = random.next();
    tight_weights.by_hardness = around(0.5, random);
    tight_weights.by_root = around(2, random);
    tight_weights.shares_per_corner = around(around(3.5, random), random);
    tight_weights.tells_skylines_apart = random.one_in(2);
    return tight_weights;
}

uint32_t random_beam_width(int64_t work, size_t items, Random &random) {
    const int64_t widest = work / kTightStepWork / int64_t(items);
    const auto doublings = std::countr_zero(random.below((1U << (kOctavesOfWidth + 1)) - 1) + 1);
    return uint32_t(std::max<int64_t>(widest >> (kOctavesOfWidth - doublings), 2));
}

void run_epoch(BeamRestart &restart, const Epoch &epoch, const Lead &lead, const Pool &pool, const Goal &goal,
               const SearchContext &context, Incumbent &incumbent, Arena &arena) {
    const Arena::Scope scope(arena);
    RestartLoop loop(restart, epoch, lead, pool, goal, context, incumbent, arena);
    if (!arena.failed()) loop.run();
}

} // namespace snug::detail
