#include "support/failing_heap.h"
#include "support/operations.h"
#include "support/sets.h"

#include <gtest/gtest.h>
#include <snugpack/atlas.hpp>

#include <deque>

namespace snug::test {
namespace {

// Adds until one does not fit.
std::vector<Handle> fill(Atlas &atlas, const std::vector<Size> &sizes) {
    std::vector<Handle> handles;
    for (const Size size : sizes) {
        const std::optional<AtlasItem> item = atlas.add(size.w, size.h);
        if (!item) break;
        handles.push_back(item->handle);
    }
    return handles;
}

TEST(Atlas, AgreesWithANaiveModel) {
    for (uint32_t seed = 0; seed < 150; ++seed)
        ASSERT_NO_THROW(play_atlas_operations(random_bytes(3000, seed))) << "seed " << seed;
}

TEST(Atlas, HasRoomBesideAnItemOfFullHeight) {
    Atlas atlas(1000, 1000);
    EXPECT_TRUE(atlas.add(100, 1000));
    EXPECT_TRUE(atlas.add(900, 200));
    EXPECT_TRUE(atlas.add(900, 800));
    EXPECT_EQ(atlas.stats().occupancy, 1);
}

TEST(Atlas, RefusesWhatIsOutOfRange) {
    EXPECT_FALSE(Atlas(0, 8));
    EXPECT_FALSE(Atlas(8, SNUG_MAX_TEXTURE_SIDE + 1));
    EXPECT_FALSE(Atlas(8, 8, {.padding = -1}));
    EXPECT_FALSE(Atlas(8, 8, {.alignment = 0}));
    EXPECT_FALSE(Atlas(8, 8, {.layers = SNUG_MAX_LAYERS + 1}));
    Atlas atlas(SNUG_MAX_TEXTURE_SIDE, SNUG_MAX_TEXTURE_SIDE, {.padding = 1024, .layers = SNUG_MAX_LAYERS});
    EXPECT_FALSE(atlas.add(-1, 1));
    EXPECT_FALSE(atlas.add(INT32_MAX, INT32_MAX));
    EXPECT_EQ(fill(atlas, std::vector<Size>(300, {SNUG_MAX_TEXTURE_SIDE, SNUG_MAX_TEXTURE_SIDE})).size(),
              256U);
    EXPECT_EQ(atlas.grow(8, 8), SNUG_ERROR_INVALID_ARGUMENT);
    for (const Handle handle : {Handle{0}, Handle{1}, ~Handle{0}}) EXPECT_FALSE(atlas.remove(handle));
}

TEST(Atlas, RefusesNodesPastItsLimitWithoutAskingForMemory) {
    constexpr size_t kMaxNodes = 134'217'728;
    constexpr size_t kNodesPerItem = 8;
    FailingHeap heap;
    Atlas atlas(64, 64, {.allocator = heap.allocator()});
    heap.failing_call = heap.calls;
    for (const size_t items : {kMaxNodes / kNodesPerItem, kMaxNodes, SIZE_MAX})
        EXPECT_EQ(atlas.reserve(items), SNUG_ERROR_OUT_OF_MEMORY);
    EXPECT_EQ(heap.calls, heap.failing_call);
    EXPECT_EQ(atlas.reserve(kMaxNodes / kNodesPerItem - 1), SNUG_ERROR_OUT_OF_MEMORY);
    EXPECT_EQ(heap.calls, heap.failing_call + 1);
    EXPECT_TRUE(atlas.add(64, 64));
}

TEST(Atlas, TurnsAnItemOnlyIfItMust) {
    Atlas atlas(40, 20, {.rotate = true});
    EXPECT_FALSE(atlas.add(40, 10).value().rotated);
    EXPECT_TRUE(atlas.add(10, 40).value().rotated);
}

TEST(Atlas, MakesNoAllocationOnceWarm) {
    for (const bool tight : {false, true}) {
        FailingHeap heap;
        Atlas atlas(2048, 2048, {.allocator = heap.allocator(), .tight = tight});
        ASSERT_EQ(atlas.reserve(5000), SNUG_OK);
        const size_t calls = heap.calls;
        for (uint32_t round = 0; round < 3; ++round) {
            const std::vector<Handle> handles = fill(atlas, glyph_sizes(5000, round));
            EXPECT_EQ(handles.size(), 5000U);
            for (const Handle handle : handles) atlas.remove(handle);
            atlas.reset(2048, 2048);
        }
        EXPECT_EQ(heap.calls, calls);
    }
}

TEST(Atlas, IsUnchangedByAnAddThatGetsNoMemory) {
    FailingHeap heap;
    Atlas atlas(2048, 2048, {.allocator = heap.allocator()});
    Atlas twin(2048, 2048);
    size_t failures = 0;
    for (const Size size : glyph_sizes(5000)) {
        heap.failing_call = heap.calls;
        std::optional<AtlasItem> item = atlas.add(size.w, size.h);
        failures += size_t(!item);
        if (!item) item = atlas.add(size.w, size.h);
        ASSERT_TRUE(is_same(item.value().rect, twin.add(size.w, size.h).value().rect));
    }
    EXPECT_GT(failures, 1U);
}

TEST(Atlas, FillsTightly) {
    Atlas atlas(512, 512);
    fill(atlas, glyph_sizes(5000));
    EXPECT_GT(atlas.stats().occupancy, 0.84);
}

// The mean occupancy when an add fails, if the oldest item then goes.
double occupancy_in_churn(bool tight) {
    Atlas atlas(512, 512, {.tight = tight});
    std::deque<Handle> handles;
    double sum = 0, failures = 0;
    for (const Size size : uniform_sizes(3000, 80)) {
        std::optional<AtlasItem> item;
        for (; !(item = atlas.add(size.w, size.h)); handles.pop_front(), ++failures) {
            sum += atlas.stats().occupancy;
            atlas.remove(handles.front());
        }
        handles.push_back(item->handle);
    }
    return sum / failures;
}

TEST(Atlas, HoldsMoreIfItIsTight) { EXPECT_GT(occupancy_in_churn(true), occupancy_in_churn(false) + 0.08); }

TEST(Atlas, MakesRoomByTheCheapestMeans) {
    Atlas atlas(256, 256);
    const std::vector<Handle> handles = fill(atlas, std::vector<Size>(256, {16, 16}));
    const RepackOptions options{.max_width = 1024, .max_height = 1024, .room_for = {40, 40}};
    const Plan growth = atlas.plan_room(options);
    EXPECT_EQ(std::tuple(growth.in_place, growth.width, growth.height, growth.moves.size()),
              std::tuple(false, 512, 256, size_t{1}));
    EXPECT_EQ(atlas.plan_room({.room_for = {40, 40}}).status, SNUG_ERROR_NO_ROOM);

    for (const Handle handle : handles)
        if (const Rect rect = atlas.get(handle).value().rect; (rect.x + rect.y) % 32 == 0)
            atlas.remove(handle);
    const Plan repack = atlas.plan_room({.room_for = {256, 100}});
    EXPECT_EQ(std::tuple(repack.in_place, repack.width, repack.moves.size()),
              std::tuple(false, 256, size_t{128}));
    const Plan few_moves = atlas.plan_room(options);
    EXPECT_EQ(std::pair(few_moves.in_place, few_moves.moves.size()), std::pair(true, size_t{4}));
    ASSERT_EQ(atlas.commit(), SNUG_OK);
    EXPECT_TRUE(atlas.add(40, 40));
}

TEST(Atlas, LeavesHeadroomWhenItMakesRoom) {
    const auto count_new_textures = [](auto make_plan) {
        Atlas atlas(128, 128);
        int count = 0;
        for (const Size size : glyph_sizes(3000)) {
            if (atlas.add(size.w, size.h)) continue;
            count +=
                int(!make_plan(atlas, {.max_width = 4096, .max_height = 4096, .room_for = size}).in_place);
            EXPECT_TRUE(atlas.commit() == SNUG_OK && atlas.add(size.w, size.h));
        }
        return count;
    };
    const int by_choice = count_new_textures(
        [](Atlas &atlas, const RepackOptions &options) { return atlas.plan_room(options); });
    const int by_repacks = count_new_textures(
        [](Atlas &atlas, const RepackOptions &options) { return atlas.plan_repack(options); });
    EXPECT_LE(by_choice, 7); // it doubles that often
    EXPECT_GT(by_repacks, 2 * by_choice);
}

TEST(Atlas, JoinsOldAndNewRoomWhenItGrows) {
    Atlas atlas(100, 100);
    ASSERT_TRUE(atlas.add(100, 10));
    ASSERT_EQ(atlas.grow(200, 200), SNUG_OK);
    EXPECT_TRUE(atlas.add(200, 190));
    EXPECT_TRUE(atlas.add(100, 10));
}

TEST(Atlas, GoesOnFromALayoutThatNoCutCanPart) {
    const std::vector<Size> sizes{{30, 20}, {20, 30}, {30, 20}, {20, 30}};
    std::vector<Placement> pinwheel{
        {0, 0, 0, false}, {30, 0, 0, false}, {20, 30, 0, false}, {0, 20, 0, false}};
    std::vector<Handle> handles(4);
    Atlas atlas(50, 50);
    ASSERT_EQ(atlas.adopt(sizes, pinwheel, handles), SNUG_OK);
    const AtlasItem centre = atlas.add(10, 10).value();
    EXPECT_TRUE(is_same(centre.rect, {20, 20, 10, 10}));
    atlas.remove(handles[0]);
    handles[0] = atlas.add(30, 20).value().handle;

    for (const Placement bad : {Placement{0, 19, 0, false}, Placement{0, 21, 0, false},
                                Placement{0, 20, 1, false}, Placement{-1, 20, 0, false}}) {
        pinwheel[3] = bad;
        EXPECT_EQ(atlas.adopt(sizes, pinwheel, handles), SNUG_ERROR_CONTRADICTION);
    }
    EXPECT_EQ(atlas.stats().occupancy, 1);
}

TEST(Atlas, JoinsTheRoomOfAdoptedItemsAsTheyLeave) {
    const std::vector<Size> sizes = glyph_sizes(2000);
    const Layout layout = pack(sizes, {.effort = Effort::kFast, .width = 768});
    std::vector<Handle> handles(sizes.size());
    Atlas atlas(768, layout.pages()[0].h);
    ASSERT_EQ(atlas.adopt(sizes, layout, handles), SNUG_OK);
    for (size_t i = 0; i < sizes.size(); ++i)
        if (layout[i].y < 400) atlas.remove(handles[i]);
    EXPECT_GE(fill(atlas, std::vector<Size>(100, {100, 100})).size(), 21U);
}

TEST(Atlas, RepacksToMakeRoomAndGrowsOnlyIfAsked) {
    Atlas atlas(256, 256);
    const std::vector<Handle> handles = fill(atlas, uniform_sizes(500, 30));
    for (size_t i = 0; i < handles.size(); i += 2) atlas.remove(handles[i]);
    ASSERT_FALSE(atlas.add(256, 120));
    EXPECT_EQ(atlas.plan_repack({.room_for = {256, 250}}).status, SNUG_ERROR_NO_ROOM);
    const Plan larger = atlas.plan_repack({.max_width = 4096, .max_height = 4096, .room_for = {256, 250}});
    EXPECT_EQ(std::pair(larger.width, larger.height), std::pair(512, 256));
    ASSERT_TRUE(atlas.plan_repack());
    ASSERT_EQ(atlas.commit(), SNUG_OK);
    EXPECT_TRUE(atlas.add(256, 120));
}

TEST(Atlas, DefragmentsInSmallStepsUntilALargeItemFits) {
    Atlas atlas(512, 512);
    const std::vector<Handle> handles = fill(atlas, glyph_sizes(5000));
    for (size_t i = 0; i < handles.size(); ++i)
        if (i % 3 != 0) atlas.remove(handles[i]);
    ASSERT_FALSE(atlas.add(512, 256));
    int frames = 0;
    for (; frames < 1000 && !atlas.plan_defragment(4096).moves.empty(); ++frames)
        ASSERT_EQ(atlas.commit(), SNUG_OK);
    EXPECT_LT(frames, 100);
    EXPECT_TRUE(atlas.add(512, 256));
}

} // namespace
} // namespace snug::test
