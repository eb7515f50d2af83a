#include "mosaic/exchange.h"

namespace snug::detail::mosaic {
namespace {

// Below this a trade is not worth upsetting the photos' order.
constexpr double kWorthATrade = 0.001;
constexpr double kWorthAnUnevenCount = 0.01;
// From here a copy or a small photo may be at fault, so even photos of one shape are traded.
constexpr double kWorthAnyTrade = 0.1;

// The worse a page fits, the further the counts may stray.
bool may_hand_over(const Panel &from, const Panel &to, size_t per_page) {
    if (!from.goal().is_whole_page || !to.goal().is_whole_page) return false;
    const bool is_urgent = from.misses_by_much() || to.misses_by_much();
    if (!is_urgent && std::max(from.cost(), to.cost()) < kWorthAnUnevenCount) return false;
    const size_t leeway = per_page / (is_urgent ? 2 : 8);
    return from.photo_count() > per_page - leeway &&
           to.photo_count() < std::min(per_page + leeway, kMaxPerPanel);
}

// Returns the moves made.
size_t try_trade(Panel &one, Panel &two, size_t per_page, Random &random) {
    const auto [earlier, later] = std::minmax(one.goal().page, two.goal().page);
    // Then only the break between two pages can move.
    const bool may_swap = !one.keeps_order() || earlier == later;
    const bool hands_over =
        may_hand_over(one, two, per_page) && (may_swap ? random.one_in(2) : later == earlier + 1);
    if (!may_swap && !hands_over) return 0;
    Panel new_one = one;
    Panel new_two = two;
    if (hands_over) {
        new_one.hand_photo_to(new_two, random);
    } else {
        Slice &given = new_one.random_leaf(random);
        Slice &taken = new_two.random_leaf(random);
        const bool only_shapes_matter = std::max(one.cost(), two.cost()) < kWorthAnyTrade;
        if (given.aspect == taken.aspect && only_shapes_matter) return 0;
        std::swap(given, taken);
    }
    const double before = one.cost() + two.cost();
    size_t work = new_one.anneal(new_one.full_effort() / 4, random);
    if (new_one.cost() >= before) return work;
    work += new_two.anneal(new_two.full_effort() / 4, random);
    // Rounding must not pass for a gain.
    if (new_one.cost() + new_two.cost() < before - kWorthATrade / 10) {
        one = new_one;
        two = new_two;
    }
    return work;
}

} // namespace

void exchange_photos(std::span<Panel> panels, size_t per_page, Random &random) {
    constexpr size_t kWorkPerPhoto = 5000;
    constexpr size_t kWorkOfAnAttempt = 100;
    size_t budget = 0;
    for (const Panel &panel : panels) budget += kWorkPerPhoto * panel.photo_count();
    const auto fits_badly = [](const Panel &panel) {
        return panel.cost() > std::max(kWorthATrade, panel.goal().fair_miss);
    };
    for (size_t work = 0; work < budget && std::ranges::any_of(panels, fits_badly);) {
        const size_t one = random.below(panels.size());
        const size_t two = random.below(panels.size());
        // The worse the pair, the likelier its turn.
        const double worst = std::ranges::max_element(panels, {}, &Panel::cost)->cost();
        if (std::max(panels[one].cost(), panels[two].cost()) * 256 <= worst * random.below(256)) continue;
        work += kWorkOfAnAttempt + (one == two ? panels[one].anneal(panels[one].full_effort() / 4, random)
                                               : try_trade(panels[one], panels[two], per_page, random));
    }
}

} // namespace snug::detail::mosaic
