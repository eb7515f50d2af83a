// The goals that are built on snug_pack: a stock of pages, and the largest scale.
#include "support/packed.h"
#include "support/sets.h"

namespace snug::test {
namespace {

// Whether the items that are placed keep to their pages and to the rules.
void check_places(const Layout &layout, const Sizes &sizes, const PackOptions &options) {
    ASSERT_TRUE(layout) << layout.error_text();
    const auto size_at = [&](size_t i) {
        return layout[i].rotated ? Size{sizes[i].h, sizes[i].w} : sizes[i];
    };
    for (size_t i = 0; i < sizes.size(); ++i) {
        const Placement a = layout[i];
        for (size_t j = 0; j < i && !options.groups.empty(); ++j)
            ASSERT_TRUE(options.groups[i] == 0 || options.groups[i] != options.groups[j] ||
                        a.page == layout[j].page);
        if (a.page < 0 || sizes[i].w == 0 || sizes[i].h == 0) continue;
        ASSERT_LT(size_t(a.page), layout.pages().size());
        const Size page = layout.pages()[size_t(a.page)];
        ASSERT_TRUE(options.rotate || !a.rotated);
        ASSERT_GE(std::min({a.x, a.y, page.w - a.x - size_at(i).w, page.h - a.y - size_at(i).h}),
                  options.border);
        for (size_t j = 0; j < i; ++j) {
            const Placement b = layout[j];
            const int32_t apart = std::max({a.x - b.x - size_at(j).w, b.x - a.x - size_at(i).w,
                                            a.y - b.y - size_at(j).h, b.y - a.y - size_at(i).h});
            ASSERT_TRUE(a.page != b.page || sizes[j].w == 0 || sizes[j].h == 0 || apart >= options.gap);
        }
    }
    EXPECT_EQ(layout.left_out_count(), size_t(std::ranges::count(layout, -1, &Placement::page)));
}

TEST(Stock, KeepsEveryRuleAndCount) {
    for (uint32_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Sizes sizes = uniform_sizes(size_t(dice.roll(1, 30)), 30, seed);
        if (dice.one_in(3)) sizes.push_back({0, 5});
        PackOptions options{.effort = Effort::kFast,
                            .rotate = dice.one_in(2),
                            .gap = dice.roll(0, 2),
                            .border = dice.roll(0, 2)};
        for (size_t i = 0; i < sizes.size() && seed % 3 == 0; ++i)
            options.groups.push_back(dice.one_in(3) ? uint32_t(dice.roll(1, 8)) : 0);
        std::vector<Stock> stock{{{70, 70}, dice.roll(0, 2), double(dice.roll(1, 9))}};
        for (int32_t kinds = dice.roll(0, 3); kinds > 0; --kinds)
            stock.push_back({{10 + 12 * kinds, dice.roll(8, 60)}, dice.roll(0, 3), double(dice.roll(0, 5))});
        const Layout layout = pack_stock(sizes, stock, options);
        check_places(layout, sizes, options);
        double cost = 0;
        size_t pages = 0;
        for (const Stock &kind : stock) {
            const auto used = std::ranges::count(layout.pages(), kind.size.w, &Size::w);
            EXPECT_TRUE(kind.count == 0 || used <= kind.count);
            cost += kind.cost * double(used);
            pages += size_t(used);
        }
        EXPECT_EQ(pages, layout.pages().size());
        EXPECT_EQ(cost, layout.cost());
        EXPECT_TRUE(layout.left_out_count() == 0 || stock[0].count > 0 || !options.groups.empty());
    }
}

TEST(Stock, BuysLargePagesOnlyForWhatNeedsThem) {
    Sizes sizes(36, {10, 10});
    sizes.push_back({40, 30});
    const std::vector<Stock> stock{{{40, 40}, 0, 10}, {{20, 20}, 0, 1}};
    EXPECT_EQ(pack_stock(sizes, stock).cost(), 10 + 8);
}

TEST(Stock, UsesFreePagesOfTheSameSizeFirst) {
    const std::vector<Stock> stock{{{20, 20}, 0, 7}, {{20, 20}, 2, 0}};
    EXPECT_EQ(pack_stock(Sizes(3, {20, 20}), stock).cost(), 7);
}

TEST(Stock, NamesWhatIsWrong) {
    const std::vector<Stock> stock{{{20, 10}, 1, 0}};
    EXPECT_EQ(pack_stock(Sizes{{5, 5}, {10, 20}}, stock).error_item(), 1U);
    EXPECT_EQ(pack_stock(Sizes(3, {10, 10}), stock).left_out_count(), 1U);
    EXPECT_EQ(pack_stock(Sizes{}, stock, {.width = 20}).status(), SNUG_ERROR_CONTRADICTION);
    EXPECT_EQ(pack_stock(Sizes{}, {}).status(), SNUG_ERROR_INVALID_ARGUMENT);
}

TEST(Scale, FillsThePageAndRisesWithTheEffort) {
    for (const size_t count : {size_t{40}, size_t{200}}) {
        const Sizes sizes = uniform_sizes(count, 90);
        double last_scale = 0;
        for (const Effort effort : {Effort::kFast, Effort::kDefault}) {
            const PackOptions options{
                .effort = effort, .rotate = true, .width = 512, .height = 256, .gap = 1, .border = 1};
            const Layout layout = pack_scaled(sizes, options);
            Sizes scaled = sizes;
            for (Size &size : scaled) size = scaled_size(size, layout.scale());
            check_places(layout, scaled, options);
            EXPECT_EQ(pages_of(layout), "512x256");
            EXPECT_EQ(layout.left_out_count(), 0U);
            EXPECT_LT(layout.waste(), 0.17);
            EXPECT_GE(layout.scale(), last_scale);
            last_scale = layout.scale();
        }
    }
}

TEST(Scale, IsExactWhereTheItemsTile) {
    const Layout layout = pack_scaled(Sizes(9, {3, 3}), {.width = 21, .height = 21});
    EXPECT_EQ(layout.scale(), 7.0 / 3);
    EXPECT_TRUE(layout.proved_optimal());
    EXPECT_EQ(pack_scaled(Sizes(4, {900, 900}), {.width = 2, .height = 2}).scale(), 1.0 / 900);
    EXPECT_EQ(pack_scaled(Sizes(8, {3, 3}), {.width = 12, .height = 12, .max_pages = 2}).scale(), 2);
}

TEST(Scale, NamesWhatIsWrong) {
    EXPECT_EQ(pack_scaled(Sizes(5, {9, 9}), {.width = 2, .height = 2}).status(), SNUG_ERROR_NO_ROOM);
    EXPECT_EQ(pack_scaled(Sizes(1, {9, 9}), {.width = 2}).status(), SNUG_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(pack_scaled(Sizes{{1, 1}, {-1, 1}}, {.width = 2, .height = 2}).error_item(), 1U);
}

} // namespace
} // namespace snug::test
