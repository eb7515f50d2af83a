#include "tilt/search.h"

#include "base/parallel.h"

#include <cmath>

namespace snug::detail::tilt {
namespace {

constexpr int64_t kShortestTurn = 20'000;
constexpr int64_t kLongestTurn = 300'000;

Body body_of(Size item) {
    const double half_w = std::max(item.w, item.h) / 2.0;
    const double half_h = std::min(item.w, item.h) / 2.0;
    const double radius = std::sqrt(half_w * half_w + half_h * half_h);
    return {half_w, half_h, radius, 0.7 * radius};
}

} // namespace

Search::Search(std::span<const Size> items, const Pages &pages, const snug_pack_options &options,
               Arena &arena)
    : items_(items),
      bodies_(arena.take<Body>(items.size())), incumbent_{arena.take<double>(kVariables * items.size(), 0)} {
    if (arena.failed()) return;
    std::ranges::transform(items, bodies_.begin(), body_of);
    Random seeds(options.seed);
    for (std::optional<BasinHopping> &hopping : hoppings_)
        hopping.emplace(bodies_, pages, options.gap, seeds.next(), arena);
}

void Search::start_from(Size page) { incumbent_.page = page; }

void Search::start_from(size_t item, const snug_pose &pose) {
    const std::span<double> at = incumbent_.at.subspan(kVariables * item);
    at[kX] = pose.cx - incumbent_.page.w / 2.0;
    at[kY] = pose.cy - incumbent_.page.h / 2.0;
    at[kArc] = (pose.angle - lying_angle(item)) / 90 * kQuarterTurn * bodies_[item].lever;
}

snug_pose Search::pose(size_t item) const {
    const std::span<const double> at = incumbent_.at.subspan(kVariables * item);
    const double degrees = at[kArc] / bodies_[item].lever / kQuarterTurn * 90 + lying_angle(item);
    // A square looks the same after a quarter turn, and any item after a half.
    const double reduced = std::remainder(degrees, items_[item].w == items_[item].h ? 90 : 180);
    // Through an integer, so that an upright item has exactly 0 or 90.
    const double angle = double(std::llround(reduced * 1e10)) / 1e10;
    return {at[kX] + incumbent_.page.w / 2.0, at[kY] + incumbent_.page.h / 2.0, angle == -90 ? 90 : angle};
}

bool Search::run_round(size_t threads, Stop &stop) {
    work_each_ += std::clamp(work_each_ / 8, kShortestTurn, kLongestTurn);
    std::atomic<bool> can_improve = true;
    parallel_for(hoppings_.size(), threads, [&](size_t i, bool) {
        if (!hoppings_[i]->run(incumbent_, work_each_, stop)) can_improve = false;
    });
    for (const std::optional<BasinHopping> &hopping : hoppings_)
        if (hopping->best().page_area() < incumbent_.page_area()) incumbent_.copy_from(hopping->best());
    return can_improve;
}

} // namespace snug::detail::tilt
