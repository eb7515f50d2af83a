#include "support/packed.h"
#include "support/sets.h"

namespace snug::test {
namespace {

TEST(SmallestBox, IsNotLimitedToGuillotineCuts) {
    const Sizes pinwheel{{30, 20}, {20, 30}, {30, 20}, {20, 30}, {10, 10}};
    for (uint64_t seed = 0; seed < 20; ++seed) {
        const Layout layout = packed(pinwheel, {.seed = seed});
        EXPECT_EQ(pages_of(layout), "50x50");
        EXPECT_TRUE(layout.proved_optimal());
    }
}

TEST(SmallestBox, IsAFullGridOfEqualItemsEvenAtFast) {
    for (const auto &[count, size] :
         {std::pair(225U, Size{3, 3}), {77U, {16, 16}}, {12U, {30, 50}}, {2021U, {64, 48}}})
        EXPECT_EQ(packed(Sizes(count, size), {.effort = Effort::kFast}).waste(), 0) << count;
}

TEST(SmallestBox, KeepsWithinTheAspectLimitUnlessOneItemIsLonger) {
    EXPECT_EQ(pages_of(packed({{1000, 10}, {500, 10}, {500, 10}})), "1000x20");
    EXPECT_EQ(pages_of(packed({{3, 700}}, {.border = 2})), "7x704");
    EXPECT_EQ(packed(Sizes(7, {10, 10}), {.max_aspect = 0}).waste(), 0);
    EXPECT_EQ(rank_of(packed(Sizes(7, {10, 10})), Sizes(7, {10, 10})).page_area, 800);
}

TEST(Strip, HasTheLeastHeight) {
    EXPECT_EQ(pages_of(packed({{60, 10}, {40, 30}, {60, 20}}, {.width = 100})), "100x30");
    EXPECT_EQ(pages_of(packed({{10, 60}, {30, 40}, {20, 60}}, {.height = 100})), "30x100");
}

TEST(Pages, OfAFixedSizeAreAsFewAsPossible) {
    const Layout layout = packed(Sizes(9, {32, 32}), {.width = 64, .height = 64});
    EXPECT_EQ(pages_of(layout), "64x64 64x64 64x64");
    EXPECT_TRUE(layout.proved_optimal());
}

TEST(Pages, UnderALimitShrinkToTheirContent) {
    EXPECT_EQ(pages_of(packed(Sizes(5, {30, 30}), {.max_width = 64, .max_height = 64})), "60x60 30x30");
}

TEST(Pages, ThatAreTooFewHoldAsMuchAreaAsPossible) {
    const Layout layout = packed({{7, 7}, {10, 5}, {10, 5}}, {.width = 10, .height = 10, .max_pages = 1});
    EXPECT_EQ(layout[0].page, -1);
    EXPECT_EQ(layout.left_out_count(), 1U);
    EXPECT_EQ(layout.waste(), 0);
    EXPECT_EQ(layout.lower_bound_pages(), 2U);
}

TEST(Pages, ThatAreTooFewAreNotSpentOnASmallGroupOrALongItem) {
    EXPECT_EQ(packed({{10, 10}, {10, 10}, {100, 100}},
                     {.width = 100, .height = 100, .max_pages = 1, .groups = {1, 1, 0}})[2]
                  .page,
              0);
    EXPECT_EQ(pages_of(packed({{1500, 4}, {512, 512}, {512, 512}},
                              {.max_width = 2048, .max_height = 512, .max_pages = 1})),
              "1024x512");
}

TEST(Pages, OfEqualItemsAreSearchedAsWellWhenThereAreMany) {
    EXPECT_EQ(packed(Sizes(10'000, {30, 20}), {.rotate = true, .width = 110, .height = 110}).pages().size(),
              500U);
}

TEST(Pages, TakeALongItemBesideAPin) {
    EXPECT_EQ(packed({{1, 1}, {90, 5}, {90, 16}},
                     {.max_width = 100, .max_height = 20, .pins = {{0, {0, 0, 0, false}}}})
                  .pages()
                  .size(),
              2U);
}

TEST(SmallestBox, IsNarrowBesideOneTallItemEvenAtFast) {
    Sizes sizes(100, {20, 20});
    sizes.push_back({10, 2000});
    EXPECT_LT(packed(sizes, {.effort = Effort::kFast}).waste(), 0.07);
}

TEST(Pages, AreUsedToTheLastRow) {
    const PackOptions options{.width = 40, .height = 20, .max_pages = 1};
    EXPECT_EQ(packed({{40, 10}, {40, 10}}, options).left_out_count(), 0U);
    EXPECT_EQ(pack(Sizes{{41, 1}}, options).status(), SNUG_ERROR_ITEM_TOO_LARGE);
}

TEST(Pages, HoldCountsAroundAPowerOfTwo) {
    for (const size_t count : {255U, 256U, 257U})
        EXPECT_EQ(packed(Sizes(count, {50, 50}), {.max_width = 1026, .max_height = 1026}).pages().size(), 1U);
}

TEST(Pages, MayBeAsLongAsAnItemWithinANarrowLimit) {
    Sizes sizes(40, {50, 50});
    sizes.push_back({900, 10});
    const Layout layout = packed(sizes, {.max_width = 1000, .max_height = 100});
    EXPECT_EQ(layout.pages()[size_t(layout[40].page)].w, 900);
}

TEST(Sizes, OfZeroTakeNoRoom) {
    EXPECT_EQ(pages_of(packed({{0, 500}, {8, 8}, {0, 0}, {500, 0}}, {.max_width = 8, .gap = 3})), "8x8");
    EXPECT_EQ(pages_of(packed({{0, 0}})), "1x1");
    EXPECT_EQ(pages_of(packed({})), "");
}

TEST(Sizes, ReachTheLargestSide) {
    constexpr int32_t kHalf = SNUG_MAX_SIDE / 2;
    const Layout layout =
        packed({{SNUG_MAX_SIDE, SNUG_MAX_SIDE}, {kHalf, SNUG_MAX_SIDE}, {kHalf, kHalf}, {kHalf, kHalf}});
    EXPECT_EQ(pages_of(layout), "1048576x1048576 1048576x1048576");
    EXPECT_EQ(layout.lower_bound_area(), int64_t{1} << 41);
    EXPECT_LT(packed(uniform_sizes(300, 60'000), {.rotate = true}).waste(), 0.05);
    packed(uniform_sizes(60, SNUG_MAX_SIDE), {.rotate = true, .gap = SNUG_MAX_SIDE});
}

TEST(Sizes, MayRepeatOrDifferMoreOftenThanOneIndexHolds) {
    EXPECT_LT(packed(Sizes(70'000, {3, 2}), {.effort = Effort::kFast}).waste(), 0.005);
    EXPECT_LT(packed(uniform_sizes(12'000, 400), {.effort = Effort::kFast, .rotate = true}).waste(), 0.01);
    EXPECT_LT(
        packed(uniform_sizes(12'000, 400), {.effort = Effort::kFast, .width = 1024, .height = 1024}).waste(),
        0.04);
    EXPECT_EQ(packed(Sizes(5'001, {5, 9}), {.width = 10, .height = 10}).pages().size(), 2'501U);
}

} // namespace
} // namespace snug::test
