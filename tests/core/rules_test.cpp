#include "support/packed.h"
#include "support/sets.h"

#include <algorithm>
#include <cmath>

namespace snug::test {
namespace {

TEST(Gap, LiesOnlyBetweenItems) {
    EXPECT_EQ(pages_of(packed(Sizes(4, {20, 20}), {.gap = 10})), "50x50");
    EXPECT_EQ(pages_of(packed({{64, 64}}, {.max_width = 64, .max_height = 64, .gap = 2})), "64x64");
    EXPECT_EQ(pages_of(packed(Sizes(4, {20, 20}), {.gap = 10, .border = 3})), "56x56");
}

TEST(Gap, MayBeWiderThanAPageOfOneRow) {
    EXPECT_EQ(pages_of(packed({{3, 1}, {2, 1}}, {.height = 1, .gap = 2})), "7x1");
}

TEST(PageSides, AreRoundedAsAsked) {
    EXPECT_EQ(pages_of(packed({{33, 17}}, {.power_of_two = true})), "64x32");
    EXPECT_EQ(pages_of(packed({{33, 17}}, {.multiple = 12})), "36x24");
    EXPECT_EQ(pages_of(packed({{33, 17}}, {.square = true})), "33x33");
    EXPECT_EQ(
        pages_of(packed(Sizes(5, {32, 32}), {.max_width = 100, .max_height = 100, .power_of_two = true})),
        "64x64 32x32");
}

TEST(Rotation, NeverHappensUnasked) {
    const Sizes sizes{{50, 5}, {5, 50}, {45, 10}, {10, 45}, {5, 5}};
    for (const Effort effort : {Effort::kFast, Effort::kDefault, Effort::kBest, Effort::kOptimal})
        EXPECT_EQ(std::ranges::count(packed(sizes, {.effort = effort, .time_limit = 0.2}), true,
                                     &Placement::rotated),
                  0);
}

TEST(Rotation, CanBeAllowedItemByItem) {
    const Layout layout = packed({{40, 10}, {10, 40}}, {.rotate = true, .rotatable = {false, true}});
    EXPECT_EQ(pages_of(layout), "40x20");
    EXPECT_TRUE(layout[1].rotated);
    EXPECT_TRUE(packed({{10, 40}}, {.rotate = true, .max_height = 10})[0].rotated);
}

TEST(Groups, ShareAPageAndStillPackTightly) {
    const Sizes sizes = glyph_sizes(1200);
    PackOptions options{.width = 160, .height = 160};
    for (size_t i = 0; i < sizes.size(); ++i) options.groups.push_back(uint32_t(i / 8 + 1));
    const Layout layout = packed(sizes, options);
    EXPECT_LE(layout.pages().size(), layout.lower_bound_pages() + 1);
}

TEST(Groups, ThatNeedASearchToFitGetOne) {
    const Sizes sizes{{30, 20}, {20, 30}, {30, 20}, {20, 30}, {10, 10}, {50, 50}};
    EXPECT_EQ(pages_of(packed(
                  sizes, {.effort = Effort::kFast, .width = 50, .height = 50, .groups = {7, 7, 7, 7, 7, 0}})),
              "50x50 50x50");
}

TEST(Pins, KeepTheirPlaceAndOthersFillAroundThem) {
    EXPECT_EQ(pages_of(packed(Sizes(9, {10, 10}), {.pins = {{4, {10, 10, 0, false}}}})), "30x30");
    const Layout later =
        packed({{10, 10}, {10, 10}, {5, 5}}, {.groups = {1, 1, 0}, .pins = {{0, {0, 0, 2, false}}}});
    EXPECT_EQ(later[1].page, 2);
    EXPECT_EQ(later.pages().size(), 3U);
}

TEST(Pins, ThatFillAPageGetALateItemAtTheirFoot) {
    const PackOptions options{.max_width = 2048, .max_height = 2048, .pins = {{0, {0, 0, 0, false}}}};
    EXPECT_EQ(pages_of(packed({{1630, 1932}, {37, 23}}, options)), "1630x1955");
}

TEST(Pins, MayNameTheLastPage) {
    EXPECT_EQ(packed({{4, 6}}, {.pins = {{0, {0, 0, 65535, false}}}}).pages().size(), 65536U);
}

TEST(PlainPass, FollowsTheOrder) {
    const Sizes sizes{{10, 30}, {40, 10}, {25, 20}, {28, 24}};
    for (const Algorithm algorithm : {Algorithm::kGuillotine, Algorithm::kSkyline, Algorithm::kMaxRects}) {
        const auto first_placed = [&](Order order, std::vector<size_t> custom = {}) {
            const Layout layout =
                packed(sizes, {.algorithm = algorithm, .order = order, .custom_order = std::move(custom)});
            return std::ranges::find_if(layout, [](Placement at) { return at.x == 0 && at.y == 0; }) -
                   layout.begin();
        };
        EXPECT_EQ(first_placed(Order::kArea), 3);
        EXPECT_EQ(first_placed(Order::kHeight), 0);
        EXPECT_EQ(first_placed(Order::kWidth), 1);
        EXPECT_EQ(first_placed(Order::kLongSide), 1);
        EXPECT_EQ(first_placed(Order::kPerimeter), 3);
        EXPECT_EQ(first_placed(Order::kInput), 0);
        EXPECT_EQ(first_placed(Order::kInput, {2, 0, 1, 3}), 2);
        EXPECT_LT(packed(glyph_sizes(2000), {.algorithm = algorithm, .order = Order::kHeight}).waste(), 0.05);
    }
}

// Whether straight cuts from edge to edge can part all the rectangles.
bool is_guillotine(std::vector<Rect> rects, int failures = 0) { // NOLINT(misc-no-recursion)
    if (rects.size() <= 1 || failures == 2) return failures < 2;
    for (Rect &rect : rects) rect = {rect.y, rect.x, rect.h, rect.w};
    std::ranges::sort(rects, {}, &Rect::x);
    int32_t reach = 0;
    for (auto next = rects.begin() + 1; next != rects.end(); ++next) {
        reach = std::max(reach, next[-1].x + next[-1].w);
        if (next->x >= reach)
            return is_guillotine({rects.begin(), next}) && is_guillotine({next, rects.end()});
    }
    return is_guillotine(rects, failures + 1);
}

TEST(PlainPass, ByGuillotineCanBeCut) {
    const Sizes sizes = uniform_sizes(200, 50);
    const auto rects_by = [&](Algorithm algorithm) {
        const Layout layout = packed(sizes, {.algorithm = algorithm});
        std::vector<Rect> rects;
        for (size_t i = 0; i < sizes.size(); ++i)
            rects.push_back({layout[i].x, layout[i].y, sizes[i].w, sizes[i].h});
        return rects;
    };
    EXPECT_TRUE(is_guillotine(rects_by(Algorithm::kGuillotine)));
    EXPECT_FALSE(is_guillotine(rects_by(Algorithm::kMaxRects)));
}

void expect_refusal(const Sizes &sizes, const PackOptions &options, snug_status status,
                    const std::string &words, size_t item = SNUG_NO_ITEM) {
    const Layout layout = pack(sizes, options);
    EXPECT_EQ(layout.status(), status) << words;
    EXPECT_NE(std::string(layout.error_text()).find(words), std::string::npos) << layout.error_text();
    EXPECT_EQ(layout.error_item(), item) << words;
    EXPECT_TRUE(layout.pages().empty());
}

TEST(Refusals, IdentifyABadItem) {
    expect_refusal({{1, 1}, {2, -1}}, {}, SNUG_ERROR_NEGATIVE_SIZE, "negative", 1);
    expect_refusal({{1, 1}, {1, 1}, {SNUG_MAX_SIDE + 1, 0}}, {}, SNUG_ERROR_ITEM_TOO_LARGE, "1048576", 2);
    expect_refusal({{INT32_MAX, INT32_MAX}}, {.gap = 5}, SNUG_ERROR_ITEM_TOO_LARGE, "1048576", 0);
    expect_refusal({{63, 8}}, {.max_width = 64, .border = 1}, SNUG_ERROR_ITEM_TOO_LARGE,
                   "larger than the page", 0);
    expect_refusal({{65, 8}}, {.max_width = 100, .power_of_two = true}, SNUG_ERROR_ITEM_TOO_LARGE,
                   "larger than the page", 0);
    expect_refusal({{1, 1}, {6, 6}, {6, 6}}, {.width = 10, .height = 10, .groups = {0, 4, 4}},
                   SNUG_ERROR_GROUP_TOO_LARGE, "group", 1);
    expect_refusal(Sizes(70'000, {SNUG_MAX_SIDE, SNUG_MAX_SIDE}), {}, SNUG_ERROR_TOO_MANY_ITEMS, "total area",
                   65'536);
}

TEST(Refusals, SayWhichRulesContradict) {
    const auto expect = [](const PackOptions &options, const std::string &words, size_t item = SNUG_NO_ITEM) {
        expect_refusal({{4, 6}, {4, 6}}, options, SNUG_ERROR_CONTRADICTION, words, item);
    };
    expect({.width = 100, .power_of_two = true}, "not a power of two");
    expect({.width = 100, .multiple = 8}, "not a multiple");
    expect({.width = 100, .height = 50, .square = true}, "not square");
    expect({.max_width = 50, .width = 100}, "exceeds the page limit");
    expect({.max_height = 50, .width = 100, .square = true}, "exceeds the page limit");
    expect({.multiple = 12, .power_of_two = true}, "no power of two");
    expect({.max_width = 10, .multiple = 16}, "below the multiple");
    expect({.max_width = 10, .border = 5}, "no room");
    expect({.order = Order::kHeight}, "named algorithm");
    expect({.pins = {{0, {0, 0, 0, false}}, {1, {3, 5, 0, false}}}}, "overlaps", 1);
    expect({.gap = 1, .pins = {{0, {0, 0, 0, false}}, {1, {4, 0, 0, false}}}}, "gap", 1);
    expect({.pins = {{0, {0, 0, 0, false}}, {0, {9, 9, 0, false}}}}, "pinned twice", 0);
    expect({.max_width = 10, .pins = {{1, {7, 0, 0, false}}}}, "outside the page", 1);
    expect({.border = 1, .pins = {{1, {0, 1, 0, false}}}}, "border", 1);
    expect({.max_pages = 1, .pins = {{1, {0, 0, 1, false}}}}, "beyond the last page", 1);
    expect({.pins = {{1, {0, 0, 0, true}}}}, "may not be turned", 1);
    expect({.groups = {1, 1}, .pins = {{0, {0, 0, 0, false}}, {1, {0, 0, 1, false}}}}, "different pages", 1);
}

TEST(Refusals, NameAnOptionOutOfRange) {
    const auto expect = [](const PackOptions &options, const std::string &words) {
        expect_refusal({{4, 6}, {4, 6}}, options, SNUG_ERROR_INVALID_ARGUMENT, words);
    };
    expect({.max_width = 0}, "page limit");
    expect({.gap = -1}, "gap");
    expect({.multiple = 0}, "multiple");
    expect({.max_aspect = 0.5}, "aspect");
    expect({.max_aspect = NAN}, "aspect");
    expect({.time_limit = -1}, "time limit");
    expect({.groups = {1}}, "one entry per item");
    expect({.pins = {{2, {}}}}, "names no item");
    for (const int32_t page : {-1, 65536})
        expect_refusal({{4, 6}}, {.pins = {{0, {0, 0, page, false}}}}, SNUG_ERROR_INVALID_ARGUMENT,
                       "between 0 and 65535", 0);
    expect({.algorithm = Algorithm::kSkyline, .order = Order::kInput, .custom_order = {1, 1}},
           "every item once");
}

} // namespace
} // namespace snug::test
