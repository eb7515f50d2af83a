// How unequal the places on a page may be. The search aims at these limits, and the last steps enforce them.
#pragma once

#include "mosaic/job.h"
#include "mosaic/slicing.h"

#include <cmath>

namespace snug::detail::mosaic {

// The largest place over the smallest.
constexpr int64_t kMaxSpread = 4;
// A small photo is enlarged only into a place that is no larger than any other photo's. Beside a tiny one,
// that is also at most this share of the largest.
constexpr double kSmallShare = 0.8;

// The area up to which a small photo's place needs no limit.
inline int64_t area_without_limit(const Slice &leaf, const Job &job) {
    return leaf.smallness == Smallness::kSmall ? area(job.sizes[leaf.photo]) : 0;
}

struct AreaRange {
    double smallest = HUGE_VAL, largest = 0, total = 0;
    double largest_of_small = 0, smallest_of_others = HUGE_VAL;
    bool has_tiny = false;

    void add(double place_area) {
        add_to_all(place_area);
        smallest_of_others = std::min(smallest_of_others, place_area);
    }
    void add(double place_area, const Slice &leaf, const Job &job) {
        if (!leaf.is_small()) return add(place_area);
        add_to_all(place_area);
        has_tiny |= leaf.smallness == Smallness::kTiny;
        if (place_area > double(area_without_limit(leaf, job)))
            largest_of_small = std::max(largest_of_small, place_area);
    }
    void add_to_all(double place_area) {
        smallest = std::min(smallest, place_area);
        largest = std::max(largest, place_area);
        total += place_area;
    }
    // With room for rounding to pixels.
    double aim_for_small() const {
        return std::min(smallest_of_others, has_tiny ? 0.95 * kSmallShare * largest : largest);
    }
};

// A leaf is small if its photo has at most a third of the tree's mean count of pixels, and might be enlarged
// in some place of `box`. It is tiny if an even share of `box` would more than double its sides.
void mark_small_photos(std::span<Slice> tree, std::span<const Size> sizes, Extent box);

// These two look at the tiles of the leaves among `nodes`.
bool keeps_size_limits(std::span<const Slice> nodes, const Job &job);
// Shrinks each place that is too large towards its centre.
void enforce_size_limits(std::span<const Slice> nodes, const Job &job);

} // namespace snug::detail::mosaic
