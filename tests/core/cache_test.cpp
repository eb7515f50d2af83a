#include "support/failing_heap.h"
#include "support/operations.h"
#include "support/sets.h"

#include <gtest/gtest.h>
#include <snugpack/cache.hpp>

namespace snug::test {
namespace {

TEST(Cache, AgreesWithANaiveModel) {
    for (uint32_t seed = 0; seed < 150; ++seed)
        ASSERT_NO_THROW(play_cache_operations(random_bytes(4000, seed))) << "seed " << seed;
}

TEST(Cache, EvictsTheOldestFirst) {
    std::vector<uint64_t> evicted;
    Cache cache(20, 20, {.on_evict = [&](const CacheItem &item) { evicted.push_back(item.key); }});
    for (const uint64_t key : {1U, 2U, 3U, 4U, 1U, 5U, 6U}) {
        EXPECT_TRUE(cache.get(key, 10, 10));
        cache.next_frame();
    }
    EXPECT_EQ(evicted, (std::vector<uint64_t>{2, 3}));
}

TEST(Cache, SparesFramesInFlight) {
    Cache cache(10, 10, {.frames_in_flight = 2});
    ASSERT_TRUE(cache.get(1, 10, 10));
    for (int frame = 0; frame <= 2; ++frame, cache.next_frame())
        EXPECT_EQ(cache.get(2, 10, 10).answer, SNUG_FULL);
    EXPECT_EQ(cache.get(2, 10, 10).answer, SNUG_MISS);
}

TEST(Cache, KeepsRoomForWhatItRefused) {
    Cache cache(64, 64);
    for (uint64_t key = 0; key < 64; ++key) ASSERT_TRUE(cache.get(key, 8, 8));
    const auto draw_frame = [&] {
        cache.next_frame();
        for (uint64_t key = 0; key < 64; key += 5) EXPECT_TRUE(cache.get(key, 8, 8));
        return cache.get(99, 48, 48).answer;
    };
    EXPECT_EQ(draw_frame(), SNUG_FULL);
    EXPECT_EQ(draw_frame(), SNUG_MISS);
    EXPECT_EQ(draw_frame(), SNUG_HIT);
}

// Draws it until all are hits, and returns the frames that this took.
int frames_to_settle(Cache &cache, const std::map<uint64_t, Size> &scene) {
    int frames = 0;
    for (size_t hits = 0; hits < scene.size() && frames < 100; ++frames, cache.next_frame()) {
        hits = 0;
        for (const auto &[key, size] : scene)
            hits += size_t(cache.get(key, size.w, size.h).answer == SNUG_HIT);
    }
    return frames - 1;
}

TEST(Cache, MovesScatteredTilesForALargeImageWithoutABlink) {
    for (const int32_t in_flight : {0, 1, 2}) {
        Cache cache(1024, 1024, {.frames_in_flight = in_flight});
        std::map<uint64_t, Size> scene{{256, {256, 256}}};
        for (uint64_t key = 0; key < 256; ++key)
            if (const Rect rect = cache.get(key, 64, 64).rect; rect.x % 192 == 0 && rect.y % 192 == 0)
                scene[key] = {64, 64};
        cache.next_frame();
        const int frames = frames_to_settle(cache, scene);
        EXPECT_LE(frames, 2 * in_flight + 3);
        EXPECT_EQ(cache.stats().moves, 1U);
        EXPECT_EQ(cache.stats().full, uint64_t(frames - 1)) << "only the large one may wait";
    }
}

TEST(Cache, LaysOutASceneThatFillsItAfresh) {
    for (const int32_t in_flight : {0, 2}) {
        Cache cache(100, 100, {.frames_in_flight = in_flight});
        std::map<uint64_t, Size> scene;
        for (const Size size : {Size{10, 10}, {10, 90}, {40, 30}, {50, 30}, {45, 70}, {45, 70}})
            scene[scene.size()] = size;
        EXPECT_LE(frames_to_settle(cache, scene), 8);
        EXPECT_EQ(cache.stats().occupancy, 1);
    }
}

TEST(Cache, StandsStillIfTheSceneIsTooLarge) {
    Cache cache(256, 256, {.frames_in_flight = 1});
    const std::vector<Size> sizes = uniform_sizes(200, 60);
    uint64_t uploads = 0;
    for (int frame = 0; frame < 60; ++frame, cache.next_frame()) {
        if (frame == 30) uploads = cache.stats().uploads;
        for (size_t key = 0; key < sizes.size(); ++key) (void)cache.get(key, sizes[key].w, sizes[key].h);
    }
    EXPECT_EQ(cache.stats().uploads, uploads);
    EXPECT_GT(cache.stats().occupancy, 0.85);
}

TEST(Cache, RefusesNothingAtAChangeOfScene) {
    Cache cache(256, 256);
    for (uint64_t frame = 0; frame < 20; ++frame, cache.next_frame())
        for (uint64_t tile = 0; tile < 60; ++tile) ASSERT_TRUE(cache.get(frame / 5 * 100 + tile, 32, 32));
}

TEST(Cache, StarvesNoImageOfItsBudget) {
    for (const int32_t growth : {0, 1}) {
        Cache cache(512, 512, {.upload_budget = 4096});
        int waits = 0;
        for (int32_t frame = 0; frame < 40; ++frame, cache.next_frame()) {
            cache.invalidate(1);
            (void)cache.get(1, 4, 4);
            waits = cache.get(2, 64 + growth * frame, 64) ? 0 : waits + 1;
            ASSERT_LE(waits, 2);
        }
    }
}

TEST(Cache, KeepsAPinThroughARefusal) {
    Cache cache(20, 10);
    ASSERT_TRUE(cache.get(1, 5, 10) && cache.pin(1) && cache.get(2, 15, 10));
    EXPECT_EQ(cache.get(1, 10, 10).answer, SNUG_FULL);
    for (int frame = 0; frame < 20; ++frame) cache.next_frame();
    ASSERT_TRUE(cache.get(1, 10, 10));
    EXPECT_TRUE(cache.peek(1).value().pinned);
}

TEST(Cache, MakesRoomOnceForAKeyThatIsRefusedOften) {
    Cache cache(64, 64, {.frames_in_flight = 1});
    ASSERT_TRUE(cache.get(0, 64, 64));
    for (int i = 0; i < 40; ++i) ASSERT_FALSE(cache.get(1, 64, 32));
    ASSERT_FALSE(cache.get(2, 64, 31));
    cache.next_frame();
    cache.next_frame();
    EXPECT_TRUE(cache.get(2, 64, 31) && cache.get(1, 64, 32));
}

TEST(Cache, PlacesABatchFromTheLargestDown) {
    Cache cache(10, 10, {.layers = 2});
    std::vector<CacheRequest> requests;
    for (const int32_t side : {3, 10, 3, 10})
        requests.push_back({requests.size(), side, side, SNUG_HIT, {}, 0});
    cache.get_all(requests);
    EXPECT_EQ(std::tuple(requests[0].answer, requests[1].answer, requests[3].answer),
              std::tuple(SNUG_FULL, SNUG_MISS, SNUG_MISS));
    EXPECT_EQ(requests[1].layer + requests[3].layer, 1);
}

TEST(Cache, DoesNotCountAPeekAsAUse) {
    Cache cache(20, 10);
    for (const uint64_t key : {1U, 2U}) {
        ASSERT_TRUE(cache.get(key, 10, 10));
        cache.next_frame();
    }
    ASSERT_TRUE(cache.peek(1) && cache.get(3, 10, 10));
    EXPECT_TRUE(!cache.peek(1) && cache.peek(2));
}

TEST(Cache, MergesDirtyRectanglesByTheCostOfACall) {
    Cache cache(1024, 1024);
    const std::vector<Size> sizes = glyph_sizes(300);
    for (size_t key = 0; key < sizes.size(); ++key) ASSERT_TRUE(cache.get(key, sizes[key].w, sizes[key].h));
    const auto pixels = [&](int64_t call_cost) {
        uint64_t sum = 0;
        for (const DirtyRect &dirty : cache.dirty(call_cost)) sum += uint64_t(dirty.rect.w * dirty.rect.h);
        return sum;
    };
    EXPECT_EQ(pixels(0), cache.stats().uploaded_pixels);
    EXPECT_LT(pixels(4096), 2 * cache.stats().uploaded_pixels);
    EXPECT_LT(cache.dirty(4096).size(), 30U);
    EXPECT_EQ(cache.dirty(INT64_MAX).size(), 1U);
    cache.next_frame();
    EXPECT_TRUE(cache.dirty().empty());
}

TEST(Cache, IsNotDisturbedByAnImageThatCanNeverFit) {
    Cache cache(64, 64);
    ASSERT_TRUE(cache.get(1, 64, 64));
    cache.next_frame();
    for (const Size size : {Size{65, 1}, Size{1, INT32_MAX}, Size{-1, 5}, Size{65536 + 64, 64}})
        EXPECT_EQ(cache.get(1, size.w, size.h).answer, SNUG_TOO_LARGE);
    EXPECT_EQ(cache.get(2, 0, 9).answer, SNUG_HIT);
    cache.next_frame();
    EXPECT_EQ(cache.get(1, 64, 64).answer, SNUG_HIT);
    EXPECT_EQ(cache.stats().occupancy, 1);
}

TEST(Cache, MostlyHitsInALoopThatIsALittleTooLarge) {
    Cache cache(320, 320); // holds 400 of the loop's 440
    const auto hit_rate = [&](uint64_t first_key, uint64_t period) {
        const uint64_t before = cache.stats().hits;
        for (uint64_t frame = 0; frame < 40 * period; ++frame, cache.next_frame())
            for (uint64_t sprite = 0; sprite < 11; ++sprite)
                EXPECT_TRUE(cache.get(first_key + 11 * (frame % period) + sprite, 16, 16));
        return double(cache.stats().hits - before) / double(40 * period * 11);
    };
    EXPECT_GT(hit_rate(0, 40), 0.75);
    // It must let go of the loop when another scene begins.
    EXPECT_GT(hit_rate(1000, 25), 0.94);
}

// A few in each frame, so that the scene is small. Returns how many items were evicted for them.
uint64_t add_tiles(Cache &cache, uint64_t first_key, uint64_t count) {
    const uint64_t before = cache.stats().evictions;
    for (uint64_t key = first_key; key < first_key + count; ++key) {
        if (key % 8 == 0) cache.next_frame();
        EXPECT_EQ(cache.get(key, 16, 16).answer, SNUG_MISS);
    }
    cache.next_frame();
    return cache.stats().evictions - before;
}

TEST(Cache, FillsTheRoomOfInvalidatedImagesBeforeItEvicts) {
    for (const uint64_t count : {1U, 16U, 17U, 300U}) {
        Cache cache(512, 512);
        ASSERT_EQ(add_tiles(cache, 0, 1024), 0U);
        for (uint64_t i = 0; i < count; ++i) ASSERT_TRUE(cache.invalidate(3 * i));
        EXPECT_EQ(add_tiles(cache, 2000, count), 0U) << count;
    }
}

TEST(Cache, FillsEveryLayerAndAllNewRoomBeforeItEvicts) {
    for (const int32_t layers : {1, 8, 9, 100}) {
        const auto count = uint64_t(layers);
        Cache cache(64, 64, {.layers = layers});
        EXPECT_EQ(add_tiles(cache, 0, 16 * count), 0U) << layers;
        ASSERT_EQ(cache.grow(96, 96, 2 * layers), SNUG_OK);
        EXPECT_EQ(add_tiles(cache, 10'000, (2 * 36 - 16) * count), 0U) << layers;
    }
}

TEST(Cache, IsMostlyFullBeforeItFirstEvicts) {
    for (const int32_t side : {512, 2048}) {
        Cache cache(side, side);
        Dice dice(1);
        for (uint64_t key = 0; cache.stats().evictions == 0; ++key) {
            if (key % 100 == 99) cache.next_frame();
            const Size size{dice.roll(9, 24), dice.roll(11, 26)};
            ASSERT_TRUE(cache.get(key, size.w, size.h));
        }
        EXPECT_GT(cache.stats().occupancy, 0.7) << side;
    }
}

TEST(Cache, MovesLittleInACrowdedSceneThatChanges) {
    Cache cache(512, 512);
    const std::vector<Size> sizes = glyph_sizes(6000);
    std::vector<size_t> scene;
    size_t next = 0;
    int64_t covered = 0;
    Dice dice(1);
    for (int frame = 0; frame < 100; ++frame, cache.next_frame()) {
        for (size_t leaving = scene.size() / 50; leaving > 0; --leaving) {
            const auto gone = scene.begin() + dice.roll(0, int32_t(scene.size()) - 1);
            covered -= int64_t{sizes[*gone].w} * sizes[*gone].h;
            scene.erase(gone);
        }
        for (; covered < 512 * 512 * 3 / 4; scene.push_back(next++))
            covered += int64_t{sizes.at(next).w} * sizes[next].h;
        for (const size_t key : scene) static_cast<void>(cache.get(key, sizes[key].w, sizes[key].h));
    }
    EXPECT_LT(cache.stats().moves, next / 10);
}

TEST(Cache, StaysBoundedHoweverManyKeysPass) {
    FailingHeap heap;
    Cache cache(256, 256, {.allocator = heap.allocator()});
    size_t calls_when_warm = 0;
    for (uint64_t key = 0; key < 200'000; ++key) {
        if (key == 20'000) calls_when_warm = heap.calls;
        if (key % 50 == 0) cache.next_frame();
        ASSERT_TRUE(cache.get(key << 32, 4 + int32_t(key % 7), 4 + int32_t(key % 5)));
    }
    EXPECT_EQ(heap.calls, calls_when_warm);
}

TEST(Cache, SurvivesEachAllocationFailing) {
    for (size_t failing_call = 0; failing_call < 30; ++failing_call) {
        FailingHeap heap{failing_call};
        if (Cache cache(256, 256, {.allocator = heap.allocator()}); cache) {
            for (uint64_t key = 0; key < 3000; ++key)
                ASSERT_TRUE(cache.get(key, 2, 2) || cache.get(key, 2, 2));
            for (uint64_t key = 0; key < 3000; ++key) ASSERT_EQ(cache.get(key, 2, 2).answer, SNUG_HIT);
            EXPECT_LE(cache.stats().full, heap.calls > failing_call ? 1U : 0U);
        }
        EXPECT_TRUE(heap.live.empty());
    }
}

} // namespace
} // namespace snug::test
