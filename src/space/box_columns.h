// Boxes stored edge by edge, so that one instruction compares eight.
#pragma once

#include "space/box.h"
#include "space/lanes.h"

namespace snug::detail {

// Edges run from -1 to a little over 32768, and lanes are signed.
inline int16_t biased(int32_t edge) { return int16_t(edge - INT16_MAX); }
inline int32_t unbiased(int16_t edge) { return edge + INT16_MAX; }

// Eight boxes, or one eight times.
struct BoxLanes {
    Lanes left, top, right, bottom;

    static BoxLanes of(const Box &box) {
        return {Lanes(biased(box.left)), Lanes(biased(box.top)), Lanes(biased(box.right)),
                Lanes(biased(box.bottom))};
    }
    Lanes overlaps(const BoxLanes &other) const {
        return (left < other.right) & (top < other.bottom) & (other.left < right) & (other.top < bottom);
    }
    Lanes sticks_out_of(const BoxLanes &other) const {
        return (left < other.left) | (top < other.top) | (other.right < right) | (other.bottom < bottom);
    }
};

// The spare ones can be set, but no search sees them.
template <size_t kSpare = 0> struct BoxColumns {
    static constexpr size_t kCount = 32;

    std::array<int16_t, kCount + kSpare> left, top, right, bottom;

    Box get(size_t i) const {
        return {unbiased(left[i]), unbiased(top[i]), unbiased(right[i]), unbiased(bottom[i])};
    }
    BoxLanes eight_from(size_t i) const {
        return {Lanes(&left[i]), Lanes(&top[i]), Lanes(&right[i]), Lanes(&bottom[i])};
    }
    void set(size_t i, const Box &box) {
        left[i] = biased(box.left);
        top[i] = biased(box.top);
        right[i] = biased(box.right);
        bottom[i] = biased(box.bottom);
    }
    void include(size_t i, const Box &box) { set(i, bounds(get(i), box)); }
    // It overlaps nothing, and adds nothing to any bounds.
    void clear(size_t i) { set(i, {2 * INT16_MAX, 2 * INT16_MAX, -1, -1}); }

    Box bounds_of_all() const {
        BoxLanes all = eight_from(0);
        for (size_t i = 8; i < kCount; i += 8) {
            const BoxLanes more = eight_from(i);
            all = {min(all.left, more.left), min(all.top, more.top), max(all.right, more.right),
                   max(all.bottom, more.bottom)};
        }
        return {unbiased(all.left.least()), unbiased(all.top.least()), unbiased(all.right.most()),
                unbiased(all.bottom.most())};
    }

    // A bit for each box that overlaps this one.
    uint32_t overlaps(const BoxLanes &box) const {
        uint32_t bits = 0;
        for (size_t i = 0; i < kCount; i += 16)
            bits |= eight_from(i).overlaps(box).signs(eight_from(i + 8).overlaps(box)) << i;
        return bits;
    }
};

} // namespace snug::detail
