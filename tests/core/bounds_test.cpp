// Lower bounds against the true optimum, which brute force finds for tiny problems.
#include "support/packed.h"
#include "support/sets.h"

#include <algorithm>

namespace snug::test {
namespace {

// Tries every position for every item.
// NOLINTNEXTLINE(misc-no-recursion)
bool fits_on(Size page, std::span<const Size> sizes, const PackOptions &options, std::vector<Rect> &placed) {
    if (placed.size() == sizes.size()) return true;
    const Size given = sizes[placed.size()];
    const int32_t gap = options.gap;
    for (const Size size : {given, options.rotate ? Size{given.h, given.w} : Size{page.w + 1, 1}}) {
        const int32_t columns = page.w - 2 * options.border - size.w + 1;
        const int32_t rows = page.h - 2 * options.border - size.h + 1;
        for (int32_t i = 0; columns > 0 && i < columns * rows; ++i) {
            const Rect r{i % columns, i / columns, size.w + gap, size.h + gap};
            if (std::ranges::any_of(placed, [&](Rect o) {
                    return r.x < o.x + o.w && o.x < r.x + r.w && r.y < o.y + o.h && o.y < r.y + r.h;
                }))
                continue;
            placed.push_back(r);
            if (fits_on(page, sizes, options, placed)) return true;
            placed.pop_back();
        }
    }
    return false;
}

int64_t least_area(const Sizes &sizes, const PackOptions &options, int64_t at_most) {
    for (int32_t area = 1; area < at_most; ++area) {
        for (int32_t w = options.multiple; w <= area; w += options.multiple) {
            const Size page{w, area / w};
            std::vector<Rect> placed;
            if (area % w == 0 && page.h % options.multiple == 0 && (!options.square || page.w == page.h) &&
                fits_on(page, sizes, options, placed))
                return area;
        }
    }
    return at_most;
}

PackOptions small_page_rules(Dice &dice) {
    return {.rotate = dice.one_in(2),
            .gap = dice.roll(0, 1),
            .border = dice.roll(0, 1),
            .multiple = dice.roll(1, 2),
            .square = dice.one_in(5),
            .max_aspect = 0};
}

TEST(Bounds, NeverExceedTheOptimumWhichTheSearchNearlyAlwaysFinds) {
    int missed = 0;
    int proved = 0;
    for (uint32_t seed = 0; seed < 150; ++seed) {
        Dice dice(seed);
        const Sizes sizes = uniform_sizes(size_t(dice.roll(1, 4)), 5, seed);
        const PackOptions options = small_page_rules(dice);
        const Layout layout = packed(sizes, options);
        const int64_t found = rank_of(layout, sizes).page_area;
        const int64_t optimum = least_area(sizes, options, found);
        EXPECT_LE(layout.lower_bound_area(), optimum) << "seed " << seed;
        missed += int(found > optimum);
        proved += int(layout.proved_optimal());
    }
    EXPECT_LE(missed, 1);
    EXPECT_GE(proved, 75);
}

// The bounds of the best effort are worked out before its search, which a callback cuts short.
Layout with_strong_bounds(const Sizes &sizes, PackOptions options) {
    int calls = 0;
    options.progress = [&](const Progress &) { return ++calls > 0; };
    packed(sizes, options);
    options.effort = Effort::kBest;
    options.progress = [&](const Progress &) { return calls-- > 0; };
    return packed(sizes, options);
}

TEST(Bounds, KnowThatPowersOfTwoMustAddUp) {
    for (const auto &[items, area] : {std::pair(17U, 4096 + 256), {19U, 4096 + 1024}, {25U, 2 * 4096}}) {
        const Layout layout =
            packed(Sizes(items, {16, 16}), {.max_width = 64, .max_height = 64, .power_of_two = true});
        EXPECT_EQ(layout.lower_bound_area(), area);
        EXPECT_TRUE(layout.proved_optimal());
    }
}

TEST(StrongBounds, NeverExceedTheLeastAreaAndMostlyMeetIt) {
    int proved = 0;
    for (uint32_t seed = 0; seed < 150; ++seed) {
        Dice dice(seed);
        const Sizes sizes = uniform_sizes(size_t(dice.roll(2, 4)), 5, seed);
        const PackOptions options = small_page_rules(dice);
        const Layout layout = with_strong_bounds(sizes, options);
        EXPECT_LE(layout.lower_bound_area(), least_area(sizes, options, rank_of(layout, sizes).page_area))
            << "seed " << seed;
        proved += int(layout.proved_optimal());
    }
    EXPECT_GE(proved, 130);
}

// By trying every way to share out the items.
size_t fewest_pages(const Sizes &sizes, const PackOptions &options) {
    std::vector<size_t> fewest(size_t{1} << sizes.size());
    for (size_t set = 1; set < fewest.size(); ++set) {
        fewest[set] = sizes.size();
        for (size_t part = (set - 1) & set; part > 0; part = (part - 1) & set)
            fewest[set] = std::min(fewest[set], fewest[part] + fewest[set ^ part]);
        Sizes chosen;
        for (size_t i = 0; i < sizes.size(); ++i)
            if ((set >> i & 1) != 0) chosen.push_back(sizes[i]);
        std::vector<Rect> placed;
        if (chosen.size() == 1 ||
            (fewest[set] == 2 && fits_on({options.width, options.height}, chosen, options, placed)))
            fewest[set] = 1;
    }
    return fewest.back();
}

TEST(StrongBounds, NeverExceedTheFewestPagesAndMostlyMeetThem) {
    int proved = 0;
    for (uint32_t seed = 0; seed < 150; ++seed) {
        Dice dice(seed);
        Sizes sizes(size_t(dice.roll(3, 7)));
        for (Size &size : sizes) size = {dice.roll(2, 6), dice.roll(2, 6)};
        const PackOptions options{.rotate = dice.one_in(2),
                                  .width = dice.roll(6, 8),
                                  .height = dice.roll(6, 8),
                                  .gap = dice.roll(0, 1)};
        const Layout layout = with_strong_bounds(sizes, options);
        EXPECT_LE(layout.lower_bound_pages(), fewest_pages(sizes, options)) << "seed " << seed;
        proved += int(layout.proved_optimal());
    }
    EXPECT_GE(proved, 135);
}

TEST(StrongBounds, SeeWhatEqualItemsMustLeaveEmpty) {
    EXPECT_EQ(with_strong_bounds(Sizes(9, {34, 34}), {.width = 100, .height = 100}).lower_bound_pages(), 3U);
    EXPECT_EQ(with_strong_bounds(Sizes(10, {30, 7}), {.width = 100}).lower_bound_area(), 100 * 28);
    EXPECT_EQ(with_strong_bounds(Sizes(10, {7, 30}), {.height = 100}).lower_bound_area(), 100 * 28);
    EXPECT_EQ(with_strong_bounds(Sizes(7, {10, 10}), {}).lower_bound_area(), 800);
}

} // namespace
} // namespace snug::test
