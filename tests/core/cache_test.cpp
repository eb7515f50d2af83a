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
            EXPECT_EQ(cache.stats().full, heap.calls > failing_call ? 1U : 0U);
        }
        EXPECT_TRUE(heap.live.empty());
    }
}

} // namespace
} // namespace snug::test
