// The largest free rectangles that are known. They may overlap each other. There are so few that every call
// looks at all of them, eight at a time and without branches.
#pragma once

#include "space/box_columns.h"

#include <bit>
#include <optional>

namespace snug::detail {

class HoleTable {
  public:
    static constexpr size_t kSlots = BoxColumns<>::kCount;

    HoleTable() {
        for (size_t slot = 0; slot < kSlots; ++slot) clear(slot);
    }

    // The corner of the smallest that holds `size`.
    std::optional<Place> find(Size size) const {
        const Lanes w(biased(size.w)), h(biased(size.h)), none(int16_t{INT16_MAX});
        Lanes ranks = none;
        for (size_t i = 0; i < kSlots; i += 8)
            ranks = min(ranks, Lanes(&ranks_[i]) | (((Lanes(&w_[i]) < w) | (Lanes(&h_[i]) < h)) & none));
        const int16_t least = ranks.least();
        if (least == INT16_MAX) return std::nullopt;
        const auto [box, layer] = get(slot_of(least));
        return Place{Box::at(box.left, box.top, size), layer};
    }

    bool covers(const Place &place) const {
        const BoxLanes box = BoxLanes::of(place.box);
        Lanes any(int16_t{0});
        for (size_t i = 0; i < kSlots; i += 8)
            any = any | contains(i, place.layer, boxes_.eight_from(i), box);
        return any.signs(any) != 0;
    }

    // If it is full, the smallest is forgotten.
    void add(const Place &place) {
        const BoxLanes box = BoxLanes::of(place.box);
        Lanes ranks(int16_t{INT16_MAX});
        for (size_t i = 0; i < kSlots; i += 8)
            ranks = min(ranks, Lanes(&ranks_[i]) | contains(i, place.layer, boxes_.eight_from(i), box));
        const int16_t least = ranks.least();
        const Size size = place.box.size();
        const auto rank = int16_t((rough_log2(area(size)) + 1) * int32_t{kSlots});
        // The least is negative if a hole covers the new one.
        const size_t slot = uint16_t(least) <= uint16_t(rank) ? slot_of(least) : kSlots;
        boxes_.set(slot, place.box);
        w_[slot] = biased(size.w);
        h_[slot] = biased(size.h);
        layers_[slot] = place.layer;
        ranks_[slot] = int16_t(rank + int32_t(slot));
    }

    // Calls visit(box) for each that it removes.
    template <class Visit> void remove_overlapping(const Place &place, Visit visit) {
        for (uint32_t bits = boxes_.overlaps(BoxLanes::of(place.box)); bits != 0; bits &= bits - 1) {
            const auto slot = size_t(std::countr_zero(bits));
            if (layers_[slot] != place.layer) continue;
            visit(boxes_.get(slot));
            clear(slot);
        }
    }

    void remove_within(const Place &place) {
        const BoxLanes box = BoxLanes::of(place.box);
        for (size_t i = 0; i < kSlots; i += 8) {
            const Lanes goes = contains(i, place.layer, box, boxes_.eight_from(i));
            const Lanes most = goes ^ Lanes(int16_t{INT16_MAX});
            min(Lanes(&boxes_.right[i]), most).store(&boxes_.right[i]);
            min(Lanes(&w_[i]), most).store(&w_[i]);
            (Lanes(&ranks_[i]) & (most | Lanes(int16_t{kSlots - 1})) & Lanes(int16_t{INT16_MAX}))
                .store(&ranks_[i]);
        }
    }

    template <class Visit> void for_each(Visit visit) const {
        for (size_t slot = 0; slot < kSlots; ++slot)
            if (w_[slot] != INT16_MIN) visit(get(slot));
    }

    // Calls visit(place) for the `count` holes that lack the least to hold `size`, cut down to it.
    template <class Visit> void for_each_nearly_holding(Size size, size_t count, Visit visit) const {
        std::array<int32_t, kSlots> scores;
        for (size_t i = 0; i < kSlots; ++i) {
            const int32_t w = std::clamp(unbiased(w_[i]), 0, size.w), h = std::min(unbiased(h_[i]), size.h);
            scores[i] = (std::bit_cast<int32_t>(float(w) * float(h)) & ~int32_t{kSlots - 1}) | int32_t(i);
        }
        for (; count > 0; --count) {
            int32_t best = 0;
            for (const int32_t score : scores) best = std::max(best, score);
            if (best < int32_t{kSlots}) return;
            scores[slot_of(best)] = 0;
            const auto [box, layer] = get(slot_of(best));
            visit(Place{intersection(box, Box::at(box.left, box.top, size)), layer});
        }
    }

  private:
    // For eight slots, of which only those in this layer count.
    Lanes contains(size_t first, uint8_t layer, const BoxLanes &outer, const BoxLanes &inner) const {
        const Lanes is_in_layer = equal(Lanes(&layers_[first]), Lanes(int16_t{layer}));
        return (inner.sticks_out_of(outer) & is_in_layer) ^ is_in_layer;
    }
    static size_t slot_of(int32_t rank) { return size_t(rank) % kSlots; }
    Place get(size_t slot) const { return {boxes_.get(slot), uint8_t(layers_[slot])}; }
    void clear(size_t slot) {
        boxes_.right[slot] = w_[slot] = INT16_MIN;
        ranks_[slot] = int16_t(slot);
    }

    // An unused slot has a right edge and a width of -1. What is not wanted goes to a spare one.
    BoxColumns<8> boxes_{};
    std::array<int16_t, kSlots + 8> w_{}, h_{}, layers_{};
    std::array<int16_t, kSlots + 8> ranks_{}; // by area, and 0 if unused; times kSlots, plus the slot
};

} // namespace snug::detail
