#include "support/packed.h"
#include "support/sets.h"

#include <list>
#include <thread>

namespace snug::test {
namespace {

TEST(CApi, AcceptsNullOptionsAndRefusesNullArrays) {
    const Size size{3, 4};
    snug_layout layout;
    ASSERT_EQ(snug_pack(&size, 1, nullptr, &layout), SNUG_OK);
    EXPECT_EQ(layout.pages[0].h, 4);
    snug_layout_free(&layout);
    EXPECT_EQ(layout.page_count, 0U);
    snug_layout_free(&layout);
    snug_layout_free(nullptr);
    EXPECT_EQ(snug_pack(nullptr, 1, nullptr, &layout), SNUG_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(snug_pack(&size, 1, nullptr, nullptr), SNUG_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(snug_pack(&size, SNUG_MAX_ITEMS + 1, nullptr, &layout), SNUG_ERROR_TOO_MANY_ITEMS);
}

TEST(CppApi, HasTheSameDefaultsAsC) {
    const Sizes sizes = sprite_sizes(60);
    snug_layout raw;
    const snug_status status = snug_pack(sizes.data(), sizes.size(), nullptr, &raw);
    EXPECT_EQ(fingerprint(Layout(status, raw, sizes.size())), fingerprint(pack(sizes)));
}

TEST(CppApi, PacksTheCallersOwnObjects) {
    struct Glyph {
        char32_t code;
        uint8_t width, height;
    };
    struct Picture {
        size_t width() const { return side; }
        size_t height() const { return side; }
        size_t side;
    };
    struct Sprite {
        std::string name;
        Size size;
    };
    EXPECT_EQ(pages_of(pack(std::list<Glyph>{{U'a', 3, 4}})), "3x4");
    EXPECT_EQ(pages_of(pack(std::vector<Picture>{{5}})), "5x5");
    EXPECT_EQ(pages_of(pack(std::vector<std::pair<int, int>>{{6, 7}}, {.border = 1})), "8x9");
    EXPECT_EQ(pages_of(pack(std::vector<Sprite>{{"hero", {2, 3}}}, &Sprite::size)), "2x3");
    EXPECT_EQ(pages_of(pack(std::vector{4},
                            [](int side) {
                                return Size{side, side};
                            },
                            {.multiple = 5})),
              "5x5");
    EXPECT_EQ(pack(std::vector<Picture>{{SIZE_MAX / 2 + 6}}).status(), SNUG_ERROR_ITEM_TOO_LARGE);
}

TEST(Progress, RisesOnTheCallingThreadAndChangesNothing) {
    const Sizes sizes = sprite_sizes(200);
    std::vector<Progress> reports;
    const auto record = [&, caller = std::this_thread::get_id()](const Progress &progress) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        reports.push_back(progress);
        return true;
    };
    const Layout layout = packed(sizes, {.threads = 3, .progress = record});
    ASSERT_GT(reports.size(), 2U);
    EXPECT_TRUE(std::ranges::is_sorted(reports, {}, &Progress::done));
    EXPECT_EQ(reports.back().done, 1);
    EXPECT_EQ(reports.back().waste, layout.waste());
    EXPECT_EQ(fingerprint(layout), fingerprint(pack(sizes)));
}

TEST(Progress, CanCancelAtAnyCallAndKeepsAWholeLayout) {
    const Sizes sizes = sprite_sizes(300);
    for (const int32_t limit : {SNUG_MAX_SIDE, 800}) {
        for (const int last_call : {1, 2, 5, 12}) {
            int calls = 0;
            double waste = 1;
            const auto cancel = [&](const Progress &progress) {
                waste = progress.waste;
                return ++calls < last_call;
            };
            const Layout layout = packed(
                sizes,
                {.effort = Effort::kBest, .max_width = limit, .max_height = limit, .progress = cancel});
            EXPECT_EQ(calls, last_call);
            EXPECT_TRUE(layout.stopped_early());
            EXPECT_LE(layout.waste(), waste);
        }
    }
}

// The searches with and without turns then run side by side.
TEST(Progress, StaysOnTheCallingThreadWhileTurnedItemsFillSeveralPages) {
    const Sizes sizes = sprite_sizes(300);
    PackOptions options{.rotate = true, .max_width = 800, .max_height = 800};
    const Layout alone = packed(sizes, options);
    ASSERT_GT(alone.pages().size(), 1U);
    options.threads = 4;
    for (const int last_call : {3, 6, 12, INT32_MAX}) {
        int calls = 0;
        options.progress = [&, caller = std::this_thread::get_id()](const Progress &) {
            EXPECT_EQ(std::this_thread::get_id(), caller);
            return ++calls < last_call;
        };
        const Layout layout = packed(sizes, options);
        EXPECT_EQ(layout.stopped_early(), calls == last_call);
        if (layout.stopped_early()) continue;
        EXPECT_EQ(fingerprint(layout), fingerprint(alone));
    }
}

TEST(Progress, MayThrow) {
    const auto fail = [](const Progress &) -> bool { throw std::runtime_error("stop"); };
    EXPECT_THROW((void)pack(sprite_sizes(50), {.progress = fail}), std::runtime_error);
}

TEST(TimeLimit, StillGivesAWholeLayout) {
    EXPECT_TRUE(packed(sprite_sizes(900),
                       {.effort = Effort::kBest, .max_width = 800, .max_height = 800, .time_limit = 1e-9})
                    .stopped_early());
    EXPECT_TRUE(packed(sprite_sizes(900), {.effort = Effort::kBest, .rotate = true, .time_limit = 0.02})
                    .stopped_early());
}

TEST(Seed, GivesAnotherLayout) {
    const Sizes sizes = sprite_sizes(100);
    EXPECT_NE(fingerprint(packed(sizes, {.seed = 1})), fingerprint(packed(sizes, {.seed = 2})));
}

} // namespace
} // namespace snug::test
