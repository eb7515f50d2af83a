#include "support/packed.h"
#include "support/sets.h"
#include "support/tilt_checker.h"

#include <cmath>
#include <thread>

namespace snug::test {
namespace {

const Sizes kFiveSquares(5, {60, 60});

// Tilts, and fails the test unless the layout is valid.
TiltLayout tilted(const Sizes &sizes, const PackOptions &options) {
    TiltLayout layout = tilt(sizes, options);
    EXPECT_EQ(fault_in(layout, sizes, options), "");
    return layout;
}

PackOptions quick_on(int32_t width, int32_t height) {
    return {.effort = Effort::kFast, .width = width, .height = height};
}

int64_t page_area_of(const TiltLayout &layout) { return int64_t{layout.page().w} * layout.page().h; }

std::vector<double> numbers_of(const TiltLayout &layout) {
    std::vector<double> numbers{double(layout.page().w), double(layout.page().h)};
    for (const Pose &pose : layout) numbers.insert(numbers.end(), {pose.cx, pose.cy, pose.angle});
    return numbers;
}

TEST(TiltChecker, SeesEachKindOfFault) {
    const auto fault = [](Pose second, int32_t gap = 0) {
        return fault_in(std::array{Pose{15, 15, 0}, second}, Sizes(2, {30, 2}), {30, 30}, {.gap = gap});
    };
    EXPECT_EQ(fault({15, 17, 0}), "");
    EXPECT_EQ(fault({15, 18, 0}, 1), "");
    EXPECT_EQ(fault({15, 17.9, 0}, 1), "item 1 is closer to another than the gap");
    EXPECT_EQ(fault({15, 15, 0}), "item 1 overlaps another");
    EXPECT_EQ(fault({15, 15, 90}), "item 1 overlaps another");
    EXPECT_EQ(fault({15, 17, 10}), "item 1 overlaps another");
    EXPECT_EQ(fault({15, 17, 1e-6}), "item 1 is outside the page");
}

TEST(Tilt, FitsWhatNoUprightLayoutCan) {
    tilted(kFiveSquares, quick_on(163, 163));
    tilted({{100, 10}}, quick_on(78, 78));
    tilted({{10, 120}}, quick_on(110, 67));
    tilted(Sizes(3, {100, 10}), quick_on(92, 92));
    tilted({{1'048'576, 1}, {1, 1}, {300'000, 200'000}}, quick_on(750'000, 750'000));
}

TEST(Tilt, TiltsOnlyWhatMustLean) {
    EXPECT_EQ(std::ranges::count(tilted(kFiveSquares, quick_on(163, 163)), 0.0, &Pose::angle), 4);
}

TEST(Tilt, FindsTheSmallestPage) {
    EXPECT_EQ(tilted(kFiveSquares, {.effort = Effort::kFast, .square = true}).page().w, 163);
    EXPECT_LE(tilted(kFiveSquares, {.effort = Effort::kFast, .width = 163}).page().h, 162);
    EXPECT_LE(tilted(kFiveSquares, {.effort = Effort::kFast, .height = 163}).page().w, 162);
    const TiltLayout bar = tilted({{100, 10}}, {.effort = Effort::kFast, .square = true});
    EXPECT_EQ(bar.page().w, 78);
    EXPECT_TRUE(bar.proved_optimal());
    EXPECT_LE(page_area_of(tilted({{100, 10}}, {.effort = Effort::kFast, .max_width = 90, .max_height = 90})),
              78 * 78);
}

TEST(SlowTilt, ComesWithinATenthOfAPercentOfTheRecords) {
    // Friedman's best known sides for so many unit squares, times 1000 and plus 0.1%.
    for (const auto &[count, side] :
         {std::pair{10U, 3710}, {11U, 3880}, {17U, 4679}, {18U, 4827}, {19U, 4890}})
        tilted(Sizes(count, {1000, 1000}), {.width = side, .height = side});
}

TEST(Tilt, TellsCannotFitFromNotFound) {
    EXPECT_EQ(tilt(kFiveSquares, quick_on(162, 162)).status(), SNUG_ERROR_NOT_FOUND);
    EXPECT_EQ(tilt(kFiveSquares, quick_on(134, 134)).status(), SNUG_ERROR_CANNOT_FIT);
    EXPECT_EQ(tilt(Sizes(2, {60, 60}), quick_on(100, 100)).status(), SNUG_ERROR_CANNOT_FIT);
    const TiltLayout bar = tilt(Sizes{{1, 1}, {100, 10}}, quick_on(77, 77));
    EXPECT_EQ(bar.status(), SNUG_ERROR_CANNOT_FIT);
    EXPECT_EQ(bar.error_item(), 1U);
}

TEST(Tilt, RefusesOneItemJustWhereNoAngleFits) {
    Dice dice(1);
    int tilted_count = 0;
    for (int round = 0; round < 300; ++round) {
        const Size item{dice.roll(60, 100), dice.roll(1, 25)};
        const Size page{dice.roll(30, 90), dice.roll(30, 90)};
        double slack = -1e9;
        for (int step = 0; step <= 1571; ++step) {
            const double cos = std::abs(std::cos(step / 1000.0));
            const double sin = std::sin(step / 1000.0);
            slack = std::max(
                slack, std::min(page.w - item.w * cos - item.h * sin, page.h - item.w * sin - item.h * cos));
        }
        if (slack < -0.1) {
            EXPECT_EQ(tilt(Sizes{item}, quick_on(page.w, page.h)).status(), SNUG_ERROR_CANNOT_FIT) << round;
        } else if (slack > 0.02) {
            tilted({item}, quick_on(page.w, page.h));
            tilted_count += int(item.w > std::max(page.w, page.h));
        }
    }
    EXPECT_GE(tilted_count, 20);
}

// Few sizes and often a square page, where tilting tends to win.
PackOptions random_tilt_problem(uint32_t seed, Sizes &sizes) {
    Dice dice(seed);
    const int32_t longest = dice.one_in(5) ? 50'000 : 60;
    for (int32_t kinds = dice.roll(1, 2); kinds > 0; --kinds) {
        const int32_t side = dice.roll(longest / 2, longest);
        sizes.insert(sizes.end(), size_t(dice.roll(1, 5)),
                     {dice.one_in(2) ? side : dice.roll(1, longest), side});
    }
    if (dice.one_in(5)) sizes.insert(sizes.begin(), {0, 5});
    PackOptions options{.effort = Effort::kFast, .rotate = true, .seed = seed};
    options.gap = dice.one_in(2) ? dice.roll(1, longest / 10) : 0;
    options.border = dice.one_in(3) ? dice.roll(1, 4) : 0;
    options.multiple = dice.one_in(5) ? 4 : 1;
    options.power_of_two = dice.one_in(12);
    options.square = dice.one_in(2);
    options.max_aspect = dice.one_in(4) ? 0 : dice.roll(10, 15) / 10.0;
    if (!options.square && !options.power_of_two && dice.one_in(2))
        (dice.one_in(2) ? options.width : options.height) = 4 * dice.roll(longest / 3, longest);
    return options;
}

// Returns how often tilting won. SNUG_TEST_ROUNDS multiplies the count.
int tilt_random_problems(uint32_t first_seed, uint32_t count) {
    const char *rounds = std::getenv("SNUG_TEST_ROUNDS");
    count *= rounds ? uint32_t(std::stoul(rounds)) : 1;
    int wins = 0;
    for (uint32_t seed = first_seed; seed < first_seed + count; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Sizes sizes;
        const PackOptions options = random_tilt_problem(seed, sizes);
        const int64_t upright = rank_of(packed(sizes, options), sizes).page_area;
        const int64_t area = page_area_of(tilted(sizes, options));
        EXPECT_LE(area, upright);
        wins += int(area < upright);
    }
    return wins;
}

TEST(Tilt, KeepsTheRulesAndIsNeverWorseThanUpright) { EXPECT_GE(tilt_random_problems(0, 8), 1); }

TEST(SlowTilt, KeepsTheRulesOnManyProblems) { EXPECT_GE(tilt_random_problems(100, 70), 10); }

TEST(Tilt, LeavesManyItemsUpright) {
    const Sizes sizes = glyph_sizes(SNUG_MAX_TILTED_ITEMS + 1);
    const PackOptions options{.effort = Effort::kFast, .rotate = true, .gap = 1};
    EXPECT_EQ(page_area_of(tilted(sizes, options)), rank_of(packed(sizes, options), sizes).page_area);
}

TEST(Tilt, ThreadsAndProgressChangeNothing) {
    PackOptions options{.effort = Effort::kFast, .square = true};
    const std::vector<double> expected = numbers_of(tilted(kFiveSquares, options));
    std::vector<double> done;
    options.threads = 3;
    options.progress = [&, caller = std::this_thread::get_id()](const Progress &progress) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        done.push_back(progress.done);
        return true;
    };
    EXPECT_EQ(numbers_of(tilted(kFiveSquares, options)), expected);
    EXPECT_TRUE(std::ranges::is_sorted(done));
    EXPECT_EQ(done.back(), 1);
}

TEST(Tilt, StopsWithAValidLayout) {
    for (const int last_call : {1, 4, 12}) {
        int calls = 0;
        const auto cancel = [&](const Progress &) { return ++calls < last_call; };
        EXPECT_TRUE(tilted(kFiveSquares, {.square = true, .progress = cancel}).stopped_early());
        EXPECT_EQ(calls, last_call);
    }
    EXPECT_TRUE(tilted(kFiveSquares, {.square = true, .time_limit = 1e-9}).stopped_early());
    EXPECT_EQ(tilt(kFiveSquares, {.width = 162, .height = 162, .time_limit = 0.01}).status(),
              SNUG_ERROR_NOT_FOUND);
}

TEST(Tilt, RefusesWhatItCannotKeep) {
    for (const PackOptions &options :
         {PackOptions{.max_pages = 2}, PackOptions{.rotatable = std::vector(5, true)},
          PackOptions{.pins = {{0, {0, 0, 0, false}}}}, PackOptions{.algorithm = Algorithm::kSkyline}})
        EXPECT_EQ(tilt(kFiveSquares, options).status(), SNUG_ERROR_CONTRADICTION);
    EXPECT_EQ(tilt(Sizes{{100, 10}, {-1, 1}}, quick_on(80, 80)).status(), SNUG_ERROR_NEGATIVE_SIZE);
    EXPECT_EQ(tilt(Sizes{{SNUG_MAX_SIDE + 1, 1}}).status(), SNUG_ERROR_ITEM_TOO_LARGE);
    EXPECT_EQ(tilt(kFiveSquares, {.gap = -1}).status(), SNUG_ERROR_INVALID_ARGUMENT);
}

TEST(Tilt, WorksFromC) {
    const Size size{3, 4};
    snug_tilt_layout layout;
    ASSERT_EQ(snug_tilt(&size, 1, nullptr, &layout), SNUG_OK);
    EXPECT_TRUE(layout.proved_optimal);
    EXPECT_EQ(layout.poses[0].cx * layout.poses[0].cy, 3);
    snug_tilt_layout_free(&layout);
    snug_tilt_layout_free(&layout);
    snug_tilt_layout_free(nullptr);
    EXPECT_EQ(snug_tilt(nullptr, 0, nullptr, &layout), SNUG_OK);
    EXPECT_EQ(snug_tilt(nullptr, 1, nullptr, &layout), SNUG_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(snug_tilt(&size, 1, nullptr, nullptr), SNUG_ERROR_INVALID_ARGUMENT);
    tilted({{0, 0}}, {.border = 2});
}

} // namespace
} // namespace snug::test
