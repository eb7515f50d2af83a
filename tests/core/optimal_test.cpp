// Effort::kOptimal against brute force and known optima. SNUG_TEST_ROUNDS multiplies the random problems.
#include "support/brute_force.h"
#include "support/packed.h"
#include "support/sets.h"

#include <algorithm>

namespace snug::test {
namespace {

Sizes squares_up_to(int32_t longest) {
    Sizes sizes;
    for (int32_t side = 1; side <= longest; ++side) sizes.push_back({side, side});
    return sizes;
}

Sizes tiny_sizes(Dice &dice, int32_t count, int32_t longest) {
    Sizes sizes;
    while (std::ssize(sizes) < count) {
        const Size size{dice.roll(dice.one_in(40) ? 0 : 1, longest), dice.roll(1, longest)};
        const Size other = sizes.empty() ? size : sizes.back();
        sizes.push_back(dice.one_in(5) ? other : dice.one_in(8) ? Size{other.h, other.w} : size);
    }
    return sizes;
}

// Rules that agree with each other and hold an item of `longest` by `longest`.
PackOptions tiny_rules(Dice &dice, size_t count, int32_t longest) {
    PackOptions options{.effort = Effort::kOptimal, .rotate = dice.one_in(2)};
    if (dice.one_in(6))
        for (size_t i = 0; i < count; ++i) options.rotatable.push_back(dice.one_in(2));
    options.gap = dice.one_in(3) ? dice.roll(1, 2) : 0;
    options.border = dice.one_in(4) ? dice.roll(1, 2) : 0;
    options.power_of_two = dice.one_in(14);
    options.square = dice.one_in(10);
    if (dice.one_in(6)) options.multiple = options.power_of_two ? 2 : dice.roll(2, 3);
    if (dice.one_in(2)) options.max_aspect = dice.one_in(2) ? 0 : dice.roll(10, 30) / 10.0;
    const auto side = [&] {
        int32_t length = dice.roll(longest, 2 * longest) + 2 * options.border;
        while (length % options.multiple != 0 || (options.power_of_two && (length & (length - 1)) != 0))
            ++length;
        return length;
    };
    const int32_t goal = dice.roll(0, 6);
    if (goal == 1 || goal == 2) options.width = side();
    if (goal == 2 || goal == 3)
        options.height = options.square && options.width != 0 ? options.width : side();
    if (goal == 4) {
        options.max_width = side();
        options.max_height = side();
    }
    if (dice.one_in(3)) options.max_pages = 1;
    return options;
}

// Cancels after so many steps of the exact search, which follows the default effort.
Layout with_exact_steps(int steps, const Sizes &sizes, PackOptions options) {
    options.effort = Effort::kDefault;
    options.progress = [&](const Progress &) { return ++steps > 0; };
    (void)pack(sizes, options);
    options.effort = Effort::kOptimal;
    options.progress = [&](const Progress &) { return --steps > 0; };
    return pack(sizes, options);
}

void expect_brute_force_to_agree(uint32_t first_seed, uint32_t count, int32_t most_items) {
    const char *rounds = std::getenv("SNUG_TEST_ROUNDS");
    count *= rounds ? uint32_t(std::stoul(rounds)) : 1;
    for (uint32_t seed = first_seed; seed < first_seed + count && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Dice dice(seed);
        const int32_t longest = dice.roll(3, 7);
        const Sizes sizes = tiny_sizes(dice, dice.roll(2, most_items), longest);
        const PackOptions options = tiny_rules(dice, sizes.size(), longest);
        // Where several pages are needed, the search for better ones would go on for a second.
        const bool has_limit = options.height != 0 || options.max_height != SNUG_MAX_SIDE ||
                               (options.square && options.width != 0);
        const Layout layout = has_limit ? with_exact_steps(2, sizes, options) : pack(sizes, options);
        // One item may be too long for a page that is both square and limited.
        if (layout.status() == SNUG_ERROR_ITEM_TOO_LARGE) continue;
        ASSERT_EQ(fault_in(layout, sizes, options), "");
        if (layout.pages().size() == 1 && layout.left_out_count() == 0) {
            const int64_t area = rank_of(layout, sizes).page_area;
            EXPECT_TRUE(layout.proved_optimal());
            EXPECT_EQ(least_page_area(sizes, options, area), area);
        } else {
            EXPECT_GE(layout.lower_bound_pages(), 2U);
            EXPECT_EQ(least_page_area(sizes, options, 32 * 32), std::nullopt);
        }
    }
}

TEST(Optimal, AgreesWithBruteForce) { expect_brute_force_to_agree(0, 60, 5); }

TEST(SlowOptimal, AgreesWithBruteForceOnThousandsOfProblems) { expect_brute_force_to_agree(1000, 2000, 6); }

// Cuts a box in two or into a pinwheel, again and again.
Sizes cut_up(Size box, size_t count, Dice &dice) {
    Sizes sizes{box};
    while (sizes.size() < count) {
        const auto largest =
            std::ranges::max_element(sizes, {}, [](Size size) { return int64_t{size.w} * size.h; });
        const auto [w, h] = *largest;
        sizes.erase(largest);
        const Size first{dice.roll(1, std::max(1, w / 2 - 1)), dice.roll(1, std::max(1, h / 2 - 1))};
        const Size last{dice.roll(1, std::max(1, w / 2)), dice.roll(1, std::max(1, h / 2))};
        if (std::min(w, h) > 3 && dice.one_in(2))
            sizes.insert(sizes.end(), {{w - last.w, first.h},
                                       {last.w, h - last.h},
                                       {w - first.w, last.h},
                                       {first.w, h - first.h},
                                       {w - first.w - last.w, h - first.h - last.h}});
        else if (w > h)
            sizes.insert(sizes.end(), {{last.w, h}, {w - last.w, h}});
        else
            sizes.insert(sizes.end(), {{w, last.h}, {w, h - last.h}});
    }
    return sizes;
}

// A box wrongly ruled out shows only where the other search fails, so these must be hard for it.
TEST(Optimal, FindsPlantedLayoutsThatTheOtherSearchMisses) {
    int missed = 0;
    for (uint32_t seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        const int32_t longest = seed % 3 == 0 ? 20 : seed % 3 == 1 ? 200 : 30'000;
        PackOptions options{
            .rotate = dice.one_in(2), .width = dice.roll(longest / 2, longest), .max_pages = 1};
        options.height = dice.roll(longest / 2, longest);
        Sizes sizes = cut_up({options.width, options.height}, 11, dice);
        for (Size &size : sizes) {
            if (size.w > 1 && dice.one_in(6)) --size.w;
            if (options.rotate && dice.one_in(2)) std::swap(size.w, size.h);
        }
        missed += int(packed(sizes, options).left_out_count() > 0);
        options.effort = Effort::kOptimal;
        EXPECT_TRUE(packed(sizes, options).proved_optimal()) << "seed " << seed;
    }
    EXPECT_GE(missed, 3);
}

TEST(Optimal, ProvesTheLeastBoxesOfConsecutiveSquares) {
    // OEIS A038666.
    const std::vector<int64_t> areas{1,   6,   15,  35,  60,   99,   154,  210, 300,
                                     405, 513, 667, 836, 1035, 1265, 1512, 1794};
    for (size_t i = 0; i < areas.size(); ++i) {
        const Layout layout =
            packed(squares_up_to(int32_t(i + 1)), {.effort = Effort::kOptimal, .max_aspect = 0});
        EXPECT_TRUE(layout.proved_optimal());
        EXPECT_EQ(layout.lower_bound_area(), areas[i]);
    }
}

TEST(Optimal, ShowsThatOnePageIsTooFew) {
    const Layout layout = packed(squares_up_to(12), {.effort = Effort::kOptimal, .width = 25, .height = 26});
    EXPECT_EQ(pages_of(layout), "25x26 25x26");
    EXPECT_TRUE(layout.proved_optimal());
}

TEST(Optimal, KeepsGroupsAndEmptyItems) {
    Sizes sizes = squares_up_to(12);
    sizes.push_back({0, 9});
    PackOptions options{.effort = Effort::kOptimal, .max_aspect = 0};
    for (uint32_t i = 0; i < sizes.size(); ++i) options.groups.push_back(i % 3);
    const Layout layout = packed(sizes, options);
    EXPECT_TRUE(layout.proved_optimal());
    EXPECT_EQ(layout.lower_bound_area(), 667);
}

TEST(SlowOptimal, IsBestWithPinsOrManyItems) {
    const auto expect_same = [](const Sizes &sizes, PackOptions options) {
        options.effort = Effort::kBest;
        const uint64_t best = fingerprint(packed(sizes, options));
        options.effort = Effort::kOptimal;
        EXPECT_EQ(fingerprint(packed(sizes, options)), best);
    };
    expect_same(squares_up_to(9), {.pins = {{8, {1, 1, 0, false}}}});
    expect_same(squares_up_to(65), {});
}

TEST(Optimal, ThreadsChangeNothing) {
    PackOptions options{.effort = Effort::kOptimal, .max_aspect = 0};
    const uint64_t expected = fingerprint(packed(squares_up_to(18), options));
    options.threads = 3;
    EXPECT_EQ(fingerprint(packed(squares_up_to(18), options)), expected);
}

TEST(Optimal, GivesTheBoundThatItReachedWhenCancelled) {
    constexpr int64_t kOptimum = 3344;
    const Sizes sizes = squares_up_to(21);
    const PackOptions options{.max_aspect = 0};
    const int64_t by_area = packed(sizes, options).lower_bound_area();
    const Layout layout = with_exact_steps(4, sizes, options);
    EXPECT_EQ(fault_in(layout, sizes, options), "");
    EXPECT_TRUE(layout.stopped_early());
    EXPECT_FALSE(layout.proved_optimal());
    EXPECT_GT(layout.lower_bound_area(), by_area);
    EXPECT_LE(layout.lower_bound_area(), kOptimum);
}

TEST(Optimal, AnswersWhenTimeRunsOut) {
    const Layout layout = packed(uniform_sizes(64, 500), {.effort = Effort::kOptimal, .time_limit = 0.1});
    EXPECT_TRUE(layout.stopped_early());
    EXPECT_FALSE(layout.proved_optimal());
}

} // namespace
} // namespace snug::test
