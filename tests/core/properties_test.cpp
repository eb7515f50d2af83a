// Seeded random problems over all combinations of rules. SNUG_TEST_ROUNDS multiplies how many.
#include "support/packed.h"
#include "support/sets.h"

#include <algorithm>
#include <cstdlib>

namespace snug::test {
namespace {

struct Problem {
    Sizes sizes;
    PackOptions options;
};

Sizes random_sizes(Dice &dice, int32_t longest) {
    Sizes sizes;
    for (int32_t kinds = dice.one_in(6) ? dice.roll(30, 150) : dice.roll(1, 25); kinds > 0; --kinds) {
        const int32_t reach = dice.one_in(4) ? longest : longest / 4 + 1;
        const Size size{dice.roll(dice.one_in(15) ? 0 : 1, reach),
                        dice.roll(1, dice.one_in(4) ? longest : reach)};
        sizes.insert(sizes.end(), size_t(dice.one_in(5) ? dice.roll(2, 12) : 1), size);
    }
    return sizes;
}

// Page rules that agree with each other and hold an item of `longest` by `longest`.
void add_page_rules(Dice &dice, int32_t longest, PackOptions &options) {
    options.gap = dice.one_in(2) ? dice.roll(1, 6) : 0;
    options.border = dice.one_in(3) ? dice.roll(1, 4) : 0;
    options.power_of_two = dice.one_in(5);
    options.square = dice.one_in(6);
    if (dice.one_in(4)) options.multiple = options.power_of_two ? 1 << dice.roll(1, 4) : dice.roll(2, 13);
    if (dice.one_in(3)) options.max_aspect = dice.one_in(3) ? 0 : dice.roll(10, 40) / 10.0;
    const auto side = [&] {
        int32_t length = dice.roll(longest, dice.one_in(4) ? 9 * longest : 2 * longest) + 2 * options.border;
        while (length % options.multiple != 0 || (options.power_of_two && (length & (length - 1)) != 0))
            ++length;
        return length;
    };
    const int32_t goal = dice.roll(0, 6);
    if (goal == 1 || goal == 2) options.width = side();
    if (goal == 2 || goal == 3)
        options.height = options.square && options.width != 0 ? options.width : side();
    if (goal >= 4) {
        options.max_width = side() + dice.roll(0, 3);
        options.max_height = side() + dice.roll(0, 3);
    }
    if (dice.one_in(5)) options.max_pages = dice.roll(1, 3);
}

// Pins are taken from a valid layout, so they can all be kept.
void add_item_rules(Dice &dice, Problem &problem) {
    auto &[sizes, options] = problem;
    options.rotate = dice.one_in(2);
    if (dice.one_in(5))
        for (size_t i = 0; i < sizes.size(); ++i) options.rotatable.push_back(dice.one_in(2));
    PackOptions quick = options;
    quick.effort = Effort::kFast;
    const Layout model = packed(sizes, quick);
    const bool has_groups = dice.one_in(3);
    const bool has_pins = dice.one_in(3);
    for (size_t i = 0; i < model.size(); ++i) {
        const Placement at = model[i];
        if (has_groups)
            options.groups.push_back(
                at.page >= 0 && dice.one_in(3) ? uint32_t(1000 * at.page + dice.roll(1, 4)) : 0);
        if (has_pins && at.page >= 0 && dice.one_in(8)) options.pins.push_back({i, at});
    }
}

Problem random_problem(uint32_t seed) {
    Dice dice(seed);
    const int32_t longest = dice.one_in(10) ? 20'000 : dice.roll(2, 120);
    Problem problem{random_sizes(dice, longest), {.seed = seed}};
    add_page_rules(dice, longest, problem.options);
    add_item_rules(dice, problem);
    return problem;
}

template <class Check> void for_problems(uint32_t first_seed, uint32_t count, Check check) {
    const char *rounds = std::getenv("SNUG_TEST_ROUNDS");
    count *= rounds ? uint32_t(std::stoul(rounds)) : 1;
    for (uint32_t seed = first_seed; seed < first_seed + count && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        check(random_problem(seed));
    }
}

TEST(Properties, EveryCombinationOfRulesGivesAValidLayout) {
    for_problems(0, 1500, [](Problem problem) {
        problem.options.effort = Effort::kFast;
        packed(problem.sizes, problem.options);
    });
}

TEST(Properties, PlainPassesKeepTheSameRules) {
    size_t refused = 0;
    size_t total = 0;
    for_problems(1'000'000, 900, [&](Problem problem) {
        problem.options.algorithm = Algorithm(1 + total % 3);
        problem.options.order = Order(total++ / 3 % 6);
        const Layout layout = pack(problem.sizes, problem.options);
        // One pass may fail to fit a group that a search would.
        if (layout.status() == SNUG_ERROR_GROUP_TOO_LARGE)
            ++refused;
        else
            EXPECT_EQ(fault_in(layout, problem.sizes, problem.options), "");
    });
    EXPECT_LT(refused, total / 15);
}

TEST(Properties, DefaultEffortIsNeverWorseThanFastAndItsBoundsHold) {
    for_problems(2'000'000, 150, [](Problem problem) {
        const Rank searched = rank_of(packed(problem.sizes, problem.options), problem.sizes);
        problem.options.effort = Effort::kFast;
        const Layout fast = packed(problem.sizes, problem.options);
        EXPECT_LE(searched, rank_of(fast, problem.sizes));
        if (searched.left_out_area > 0) return;
        EXPECT_GE(searched.pages, fast.lower_bound_pages());
        EXPECT_TRUE(searched.pages != fast.pages().size() || searched.page_area >= fast.lower_bound_area());
    });
}

TEST(Properties, AllowingRotationIsNeverWorse) {
    for_problems(3'000'000, 100, [](Problem problem) {
        const Sizes &sizes = problem.sizes;
        PackOptions &options = problem.options;
        options.rotatable.clear();
        options.pins.clear();
        options.rotate = true;
        const Rank turning = rank_of(packed(sizes, options), sizes);
        options.rotate = false;
        const Layout upright = pack(sizes, options);
        if (upright.status() == SNUG_ERROR_GROUP_TOO_LARGE) return;
        EXPECT_EQ(fault_in(upright, sizes, options), "");
        EXPECT_LE(turning, rank_of(upright, sizes));
    });
}

TEST(Properties, ThreadsAndVectorPathsChangeNothing) {
    for_problems(4'000'000, 50, [](Problem problem) {
        const uint64_t expected = fingerprint(packed(problem.sizes, problem.options));
        problem.options.threads = 3;
        problem.options.simd = SNUG_SIMD_PORTABLE;
        EXPECT_EQ(fingerprint(packed(problem.sizes, problem.options)), expected);
    });
}

// Some milliseconds of the search that never ends, against the default effort that it starts from.
TEST(Properties, TheLongSearchKeepsEveryRuleAndItsBoundsHold) {
    for_problems(6'000'000, 120, [](const Problem &problem) {
        auto [sizes, options] = problem;
        size_t calls = 0;
        options.progress = [&](const Progress &) { return ++calls > 0; };
        const Layout first = packed(sizes, options);
        const Rank start = rank_of(first, sizes);
        options.effort = Effort::kBest;
        options.time_limit = 600;
        options.progress = [left = calls + 8](const Progress &) mutable { return left-- > 0; };
        const Layout layout = packed(sizes, options);
        const Rank rank = rank_of(layout, sizes);
        EXPECT_LE(rank, start);
        EXPECT_FALSE(first.proved_optimal() && layout.stopped_early());
        if (rank.left_out_area > 0) return;
        EXPECT_GE(rank.pages, layout.lower_bound_pages());
        EXPECT_GE(rank.page_area, layout.lower_bound_area());
    });
}

TEST(SlowProperties, BestEffortKeepsBothNeverWorseRules) {
    for_problems(5'000'000, 5, [](Problem problem) {
        auto &[sizes, options] = problem;
        options.rotatable.clear();
        options.pins.clear();
        options.groups.clear();
        options.threads = 0;
        const auto rank = [&](Effort effort, bool rotate) {
            problem.options.effort = effort;
            problem.options.rotate = rotate;
            return rank_of(packed(problem.sizes, problem.options), problem.sizes);
        };
        const Rank best = rank(Effort::kBest, true);
        EXPECT_LE(best, rank(Effort::kDefault, true));
        EXPECT_LE(best, rank(Effort::kBest, false));
    });
}

} // namespace
} // namespace snug::test
