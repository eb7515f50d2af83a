// The odds and the weights here were tried on cut rectangles, uniform sizes, sprites and glyphs. The optimum
// is flat, and no one setting suits all of those, so each is drawn from a range.
#include "pack/search/probe.h"

#include <bit>

namespace snug::detail {
namespace {

constexpr int64_t kTightStepWork = 450;
constexpr int64_t kProbeSetUpWork = 2000;
constexpr int32_t kMostProbeBoldness = 80 << 8;
constexpr int kOctavesOfWidth = 3;
constexpr int32_t kMostWidthsScanned = 512;

// Between a half and twice the value.
double around(double value, Random &random) {
    const double factor = random.between(32, 64) / 32.0;
    return random.one_in(2) ? value * factor : value / factor;
}

class Prober {
  public:
    Prober(Probe &probe, const Stint &stint, const Lead &lead, const Pool &pool, const Goal &goal,
           const Workshop &workshop, Champion &champion, Arena &arena)
        : probe_(probe), random_(probe.random), stint_(stint), lead_(lead), pool_(pool), goal_(goal),
          stop_(workshop.stop), champion_(champion), arena_(arena),
          trial_(pool, workshop.kernels, stop_, arena), breeder_(pool, goal, probe.random, arena),
          genome_(arena, pool), best_page_(lead.page), cost_to_beat_(stint.cost_to_beat) {}

    void run() {
        while (work() < stint_.work && cost_to_beat_ > goal_.least_area && !arena_.failed() &&
               !stop_.is_due())
            step();
        probe_.spent = work();
    }

  private:
    int64_t &work() { return trial_.attempt().work; }
    int64_t max_area() const { return std::min(cost_to_beat_ - 1, area(goal_.rules.limit)); }

    // The tight beam can place large items itself, but a chain may have found a better order for a few
    // giants.
    void draw_genome() {
        const Genome &leader = lead_.genome;
        if (!leader.bones.empty() && leader.traits.style != Style::kSkeletonOnly && random_.one_in(3))
            return genome_.copy_from(leader);
        breeder_.make_random(genome_, Style::kGreedy, max_area());
        if (!random_.one_in(pool_.item_count <= kMostTightItems ? 10 : 2)) genome_.bones.clear();
        if (best_page_.w > 0 && random_.one_in(3))
            genome_.traits.width = flipped(goal_.rules.box_of(best_page_), genome_.traits.transposed).w;
    }

    std::optional<Size> page_within(int64_t most, int32_t width) const {
        const bool transposed = genome_.traits.transposed;
        return goal_.rules.transposed(transposed).page_within(most, width, pool_.transposed(transposed));
    }

    // With no room to spare, nearly every wrong move fails at once. So items that were cut from one rectangle
    // go back into it more easily than into a slightly larger one.
    std::optional<Size> perfect_page() {
        if (goal_.least_area > max_area() || !genome_.bones.empty() || pool_.item_count > kMostTightItems)
            return std::nullopt;
        const int32_t tries = goal_.rules.fixed_width || goal_.rules.fixed_height ? 1 : kMostWidthsScanned;
        work() += 50 * tries;
        for (int32_t i = 0; i < tries; ++i) {
            const std::optional<Size> page = page_within(goal_.least_area, genome_.traits.width + i);
            if (page && area(goal_.rules.box_of(*page)) == pool_.item_area + pool_.obstacle_area) return page;
        }
        return std::nullopt;
    }

    void step() {
        work() += kProbeSetUpWork + int64_t(8 * pool_.kinds.size());
        draw_genome();
        std::optional<Size> page = random_.one_in(3) ? perfect_page() : std::nullopt;
        const bool is_long_shot = page.has_value();
        const int64_t aim = max_area() - (max_area() - goal_.least_area) * probe_.boldness / 65536;
        if (!page) page = page_within(aim, genome_.traits.width);
        if (!page) page = page_within(max_area(), genome_.traits.width);
        if (!page) return;
        if (try_page(*page))
            probe_.boldness = std::min(2 * probe_.boldness + 2048, kMostProbeBoldness);
        else if (!is_long_shot)
            probe_.boldness = probe_.boldness * 13 / 16;
    }

    bool try_page(Size page) {
        const Genome::Traits &traits = genome_.traits;
        Recipe recipe{goal_.rules.box_of(page),
                      traits.transposed,
                      genome_.bones.span(),
                      traits.rule,
                      traits.cuts,
                      traits.taste};
        recipe.taste.seed = random_.next();
        const size_t loose = std::max<size_t>(pool_.item_count - genome_.bones.size(), 1);
        recipe.beam_items = uint32_t(loose <= kMostTightItems ? loose : kMostTightItems >> random_.below(4));
        recipe.beam_width = random_beam_width(stint_.work, recipe.beam_items, random_);
        recipe.tightness = random_tightness(random_);
        if (trial_.place_skeleton(recipe, 0) > 0 || trial_.fill_gaps(recipe, 0) > 0) return false;
        const std::span<const Run> runs = trial_.finish(recipe);
        const std::optional<Size> found = goal_.rules.page_around(pool_.extent_of(runs));
        if (!found || area(*found) >= cost_to_beat_) return false;
        best_page_ = *found;
        cost_to_beat_ = area(*found);
        champion_.offer(cost_to_beat_, probe_.rank, runs, *found);
        return true;
    }

    Probe &probe_;
    Random &random_;
    const Stint &stint_;
    const Lead &lead_;
    const Pool &pool_;
    const Goal &goal_;
    Stop &stop_;
    Champion &champion_;
    Arena &arena_;
    Trial trial_;
    Breeder breeder_;
    Genome genome_;
    Size best_page_;
    int64_t cost_to_beat_;
};

} // namespace

Tightness random_tightness(Random &random) {
    Tightness tightness{
        .taste = {.by_height = 16, .by_width = 16, .urgency = 4096, .narrowest_first = !random.one_in(4)}};
    tightness.taste.by_area = uint8_t(64 >> random.below(6));
    tightness.taste.noise = uint8_t(64 >> random.below(4));
    tightness.taste.seed = random.next();
    tightness.by_hardness = around(0.5, random);
    tightness.by_root = around(2, random);
    tightness.shares_per_corner = around(around(3.5, random), random);
    tightness.tells_skylines_apart = random.one_in(2);
    return tightness;
}

uint32_t random_beam_width(int64_t work, size_t items, Random &random) {
    const int64_t widest = work / kTightStepWork / int64_t(items);
    const auto doublings = std::countr_zero(random.below((1U << (kOctavesOfWidth + 1)) - 1) + 1);
    return uint32_t(std::max<int64_t>(widest >> (kOctavesOfWidth - doublings), 2));
}

void run_stint(Probe &probe, const Stint &stint, const Lead &lead, const Pool &pool, const Goal &goal,
               const Workshop &workshop, Champion &champion, Arena &arena) {
    const Arena::Scope scope(arena);
    Prober prober(probe, stint, lead, pool, goal, workshop, champion, arena);
    if (!arena.failed()) prober.run();
}

} // namespace snug::detail
