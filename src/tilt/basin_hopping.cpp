#include "tilt/basin_hopping.h"

#include <cmath>

namespace snug::detail::tilt {

BasinHopping::BasinHopping(std::span<const Body> bodies, const Pages &pages, double gap, uint64_t seed,
                           Arena &arena)
    : bodies_(bodies), pages_(pages), overlap_(bodies, gap, arena),
      descent_(kVariables * bodies.size(), arena), random_(seed),
      scratch_(arena.take<double>(kVariables * bodies.size())) {
    for (Arrangement *arrangement : {&best_, &current_, &trial_})
        arrangement->at = arena.take<double>(kVariables * bodies.size(), 0);
}

double BasinHopping::uniform(double reach) { return reach * (double(random_.next() >> 11) * 0x1p-52 - 1); }

void BasinHopping::move_to(Size page) {
    const Size from = pages_.room_in(trial_.page);
    const Size to = pages_.room_in(page);
    for (size_t i = 0; i < bodies_.size(); ++i) {
        place_of(i)[kX] *= double(to.w) / from.w;
        place_of(i)[kY] *= double(to.h) / from.h;
    }
    trial_.page = page;
}

void BasinHopping::scatter(size_t body, std::span<double, kVariables> place) {
    const Size room = pages_.room_in(trial_.page);
    const double margin = std::min(bodies_[body].half_w, bodies_[body].half_h);
    place[kX] = uniform(room.w / 2.0 - margin);
    place[kY] = uniform(room.h / 2.0 - margin);
    const double quarters = random_.one_in(3) ? uniform(1) : random_.below(2);
    place[kArc] = quarters * kQuarterTurn * bodies_[body].lever;
}

// To the emptiest of some random places.
void BasinHopping::relocate(size_t body) {
    overlap_.set_room(pages_.room_in(trial_.page));
    overlap_.evaluate(trial_.at, scratch_);
    const double x = place_of(body)[kX];
    const double y = place_of(body)[kY];
    const double too_near = std::min(bodies_[body].half_w, bodies_[body].half_h);
    double least = HUGE_VAL;
    for (size_t tries = 3 * bodies_.size(); tries > 0; --tries) {
        std::array<double, kVariables> place{};
        scatter(body, place);
        if (std::abs(place[kX] - x) < too_near && std::abs(place[kY] - y) < too_near) continue;
        const double overlap = overlap_.of_one(body, place, least);
        if (overlap >= least) continue;
        least = overlap;
        std::ranges::copy(place, place_of(body).begin());
    }
}

// Each takes the other's place and lies the same way.
void BasinHopping::swap(size_t a, size_t b) {
    if (bodies_[a].half_w == bodies_[b].half_w && bodies_[a].half_h == bodies_[b].half_h) return relocate(a);
    std::ranges::swap_ranges(place_of(a), place_of(b));
    place_of(a)[kArc] *= bodies_[a].lever / bodies_[b].lever;
    place_of(b)[kArc] *= bodies_[b].lever / bodies_[a].lever;
}

void BasinHopping::shake() {
    const double strength = 0.6 + uniform(0.4);
    for (size_t i = 0; i < trial_.at.size(); ++i)
        trial_.at[i] += uniform(strength * bodies_[i / kVariables].half_h);
}

void BasinHopping::shake_around(size_t body) {
    const double x = place_of(body)[kX];
    const double y = place_of(body)[kY];
    const double reach = (2.5 + uniform(1)) * bodies_[body].radius;
    for (size_t i = 0; i < bodies_.size(); ++i) {
        const std::span<double, kVariables> place = place_of(i);
        if ((place[kX] - x) * (place[kX] - x) + (place[kY] - y) * (place[kY] - y) > reach * reach) continue;
        for (double &value : place) value += uniform(bodies_[i].half_h);
    }
}

void BasinHopping::reshape() {
    const int32_t reach = trial_.page.w / 20 + 1;
    const std::optional<Size> page =
        pages_.about(trial_.page.w + random_.between(-reach, reach), most_area());
    if (!page || page->w == trial_.page.w) return shake();
    move_to(*page);
}

void BasinHopping::disturb() {
    const size_t body = random_.below(bodies_.size());
    switch (random_.below(6)) {
    case 0: return relocate(body);
    case 1: return swap(body, random_.below(bodies_.size()));
    case 2: return shake_around(body);
    case 3: place_of(body)[kArc] += (1 + uniform(0.7)) * kQuarterTurn * bodies_[body].lever; return;
    case 4: return reshape();
    default: return shake();
    }
}

void BasinHopping::descend(double to_beat) {
    overlap_.set_room(pages_.room_in(trial_.page));
    trial_.overlap = descent_.run(overlap_, trial_.at, to_beat);
}

bool BasinHopping::restart() {
    std::optional<Size> page;
    if (best_.is_found() && random_.one_in(4)) page = pages_.about(best_.page.w, most_area());
    if (page) {
        trial_.copy_from(best_);
        move_to(*page);
    } else {
        page = pages_.any(most_area(), random_);
        if (!page) return false;
        trial_.page = *page;
        for (size_t i = 0; i < bodies_.size(); ++i) scatter(i, place_of(i));
    }
    descend(HUGE_VAL);
    current_.copy_from(trial_);
    lowest_ = trial_.overlap;
    stale_hops_ = 0;
    return true;
}

void BasinHopping::hop() {
    trial_.copy_from(current_);
    disturb();
    const double threshold = current_.overlap * (1.1 + uniform(0.1));
    descend(threshold);
    ++stale_hops_;
    if (trial_.overlap < threshold) current_.copy_from(trial_);
    if (trial_.overlap < 0.99 * lowest_) {
        lowest_ = trial_.overlap;
        stale_hops_ = 0;
    }
}

// Presses a valid layout onto ever smaller pages, in steps that grow while it gives way and then shrink.
void BasinHopping::tighten(Stop &stop) {
    best_.copy_from(current_);
    current_.page = {};
    for (int64_t cut = std::max<int64_t>(most_area() / 512, 1); cut > 0 && !stop.is_due();) {
        const int64_t target = best_.page_area() - cut;
        bool gave_way = false;
        // Only the height shrinks, or only the width, or both.
        for (const int64_t share : {0, 2, 1}) {
            const int64_t width = best_.page.w - (share * cut + 2 * best_.page.h - 1) / (2 * best_.page.h);
            const std::optional<Size> page = pages_.about(int32_t(width), target);
            if (!page || (page->w == current_.page.w && page->h == current_.page.h)) continue;
            trial_.copy_from(best_);
            move_to(*page);
            descend(kValid);
            gave_way = trial_.overlap < kValid;
            (gave_way ? best_ : current_).copy_from(trial_);
            if (gave_way) break;
        }
        cut = gave_way ? std::min(2 * cut, best_.page_area() / 2) : cut / 4;
    }
    lowest_ = current_.overlap;
    stale_hops_ = 0;
}

void BasinHopping::straighten(Arrangement &layout) {
    constexpr int64_t kMaxWork = 3'000'000;
    const int64_t limit = work() + kMaxWork;
    // In quarter turns. Those that lean least go first, since they move their neighbours least.
    for (const double most_lean : {0.01, 0.1, 0.5}) {
        for (size_t i = 0; i < bodies_.size() && work() < limit; ++i) {
            const double quarter = kQuarterTurn * bodies_[i].lever;
            const double quarters = layout.at[kVariables * i + kArc] / quarter;
            const double lean = std::abs(quarters - std::round(quarters));
            if (overlap_.is_held(i) || lean > most_lean) continue;
            trial_.copy_from(layout);
            place_of(i)[kArc] = std::round(quarters) * quarter;
            overlap_.hold_angle(i, true);
            descend(kValid);
            overlap_.hold_angle(i, trial_.overlap < kValid);
            if (overlap_.is_held(i)) layout.copy_from(trial_);
        }
    }
}

bool BasinHopping::run(const Arrangement &incumbent, int64_t limit, Stop &stop) {
    if (incumbent.page_area() < best_.page_area()) best_.copy_from(incumbent);
    const size_t patience = 8 * bodies_.size();
    while (work() < limit && !stop.is_due()) {
        if (current_.page_area() <= most_area() && stale_hops_ < patience)
            hop();
        else if (!restart())
            return false;
        if (current_.overlap < kValid) tighten(stop);
    }
    return true;
}

} // namespace snug::detail::tilt
