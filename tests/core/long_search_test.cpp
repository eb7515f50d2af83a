// The best effort, and what it does with a time limit. No test depends on the machine's speed: a search that
// must find something gets far more time than it needs, and ends at the lower bound or by the callback.
#include "support/packed.h"
#include "support/sets.h"

#include <algorithm>
#include <thread>

namespace snug::test {
namespace {

constexpr double kAmpleSeconds = 120;

// Cuts each page into so many pieces, always through the largest.
Sizes cut_up(Size page, size_t pages, size_t pieces, uint32_t seed) {
    Dice dice(seed);
    Sizes all;
    for (; pages > 0; --pages) {
        Sizes sizes{page};
        while (sizes.size() < pieces) {
            Size &largest = *std::ranges::max_element(sizes, {}, [](Size size) { return size.w * size.h; });
            Size rest = largest;
            int32_t Size::*side = dice.roll(1, largest.w + largest.h) <= largest.w ? &Size::w : &Size::h;
            if (largest.*side == 1) continue;
            largest.*side = dice.roll(1, largest.*side - 1);
            rest.*side -= largest.*side;
            sizes.push_back(rest);
        }
        all.insert(all.end(), sizes.begin(), sizes.end());
    }
    return all;
}

// The long search must prove what the default effort misses.
Layout solved(const Sizes &sizes, PackOptions options) {
    EXPECT_FALSE(packed(sizes, options).proved_optimal());
    options.effort = Effort::kBest;
    options.time_limit = kAmpleSeconds;
    Layout layout = packed(sizes, options);
    EXPECT_TRUE(layout.proved_optimal());
    EXPECT_FALSE(layout.stopped_early());
    return layout;
}

TEST(LongSearch, PutsACutRectangleBackIntoAStrip) {
    const Sizes sizes = cut_up({60, 70}, 1, 24, 1);
    EXPECT_EQ(pages_of(solved(sizes, {.width = 60})), "60x70");
    EXPECT_EQ(pages_of(solved(sizes, {.height = 70, .threads = 3})), "60x70");
}

TEST(LongSearch, FindsTheBoxThatARectangleWasCutFrom) {
    EXPECT_EQ(solved(cut_up({60, 70}, 1, 24, 1), {.rotate = true}).waste(), 0);
}

TEST(LongSearch, FindsTheFewestPagesOfAFewItemsEach) {
    EXPECT_EQ(solved(cut_up({50, 40}, 12, 4, 2), {.width = 50, .height = 40}).pages().size(), 12U);
}

TEST(LongSearch, FindsTheFewestPagesOfManyItemsEach) {
    EXPECT_EQ(solved(cut_up({40, 40}, 2, 20, 3), {.width = 40, .height = 40, .threads = 2}).pages().size(),
              2U);
}

TEST(LongSearch, FindsRoomForWhatWasLeftOut) {
    EXPECT_EQ(
        solved(cut_up({50, 40}, 12, 4, 1), {.width = 50, .height = 40, .max_pages = 12}).left_out_count(),
        0U);
}

TEST(LongSearch, FillsPagesUnderALimit) {
    EXPECT_EQ(solved(cut_up({50, 50}, 8, 5, 4), {.max_width = 50, .max_height = 50}).waste(), 0);
}

TEST(LongSearch, EndsOnceTooFewPagesAreFull) {
    const Layout layout = packed(
        Sizes(9, {5, 5}),
        {.effort = Effort::kBest, .width = 10, .height = 10, .max_pages = 2, .time_limit = kAmpleSeconds});
    EXPECT_EQ(layout.left_out_count(), 1U);
    EXPECT_FALSE(layout.stopped_early());
}

TEST(LongSearch, ReportsEachGainOnTheCallingThreadAndCanBeCancelled) {
    const Sizes sizes = uniform_sizes(60, 200);
    for (const int32_t limit : {SNUG_MAX_SIDE, 400}) {
        PackOptions options{.max_width = limit, .max_height = limit, .threads = 3};
        const double first_waste = packed(sizes, options).waste();
        Progress last{};
        options.effort = Effort::kBest;
        options.time_limit = kAmpleSeconds;
        options.progress = [&, caller = std::this_thread::get_id()](const Progress &now) {
            EXPECT_EQ(std::this_thread::get_id(), caller);
            EXPECT_GE(now.done, last.done);
            last = now;
            return now.waste >= first_waste;
        };
        const Layout layout = packed(sizes, options);
        EXPECT_TRUE(layout.stopped_early());
        EXPECT_LT(last.done, 0.5);
        EXPECT_LT(layout.waste(), first_waste);
    }
}

TEST(SlowLongSearch, OutlastsTheCountedEffort) {
    const Sizes sizes = uniform_sizes(30, 500);
    for (const int32_t limit : {SNUG_MAX_SIDE, 900}) {
        PackOptions options{.effort = Effort::kBest, .max_width = limit, .max_height = limit, .threads = 2};
        EXPECT_FALSE(packed(sizes, options).stopped_early());
        options.time_limit = 1.5;
        EXPECT_TRUE(packed(sizes, options).stopped_early());
    }
}

TEST(SlowBest, GivesTheSamePagesOnAnyNumberOfThreads) {
    const Sizes sizes = uniform_sizes(70, 100);
    PackOptions options{.effort = Effort::kBest, .max_width = 160, .max_height = 160};
    const uint64_t alone = fingerprint(packed(sizes, options));
    options.threads = 3;
    options.simd = SNUG_SIMD_PORTABLE;
    EXPECT_EQ(fingerprint(packed(sizes, options)), alone);
}

TEST(Best, FitsThirtyOneEqualItemsWhereGreedyPackersFitThirty) {
    const Sizes sizes(31, {24, 18});
    for (uint64_t seed = 0; seed < 10; ++seed)
        EXPECT_EQ(
            pages_of(packed(
                sizes, {.effort = Effort::kBest, .rotate = true, .width = 114, .height = 120, .seed = seed})),
            "114x120");
}

TEST(Pages, ByTheThousandWasteLittle) {
    const Sizes sizes = uniform_sizes(6000, 100);
    EXPECT_LT(packed(sizes, {.effort = Effort::kFast, .width = 100, .height = 100}).waste(), 0.025);
}

TEST(SlowPages, BeyondWhatPlainPassesAffordWasteLittle) {
    EXPECT_LT(packed(uniform_sizes(40'000, 100), {.width = 100, .height = 100, .threads = 2}).waste(), 0.02);
}

} // namespace
} // namespace snug::test
