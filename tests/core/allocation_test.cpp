// Fails each allocation of a call in turn. Under AddressSanitizer every array is an allocation of its own, so
// there each place in the code that takes memory is reached.
#include "support/failing_heap.h"
#include "support/packed.h"
#include "support/sets.h"

#include <snugpack/atlas.hpp>
#include <snugpack/mosaic.hpp>
#include <snugpack/tilt.hpp>

#ifdef SNUGPACK_ADDRESS_SANITIZED
#include <array>
#include <execinfo.h>
#include <set>
#endif

namespace snug::test {
namespace {

// `call` takes the heap that `heap_for` gives each run, and returns a status with all memory released.
template <class Call, class HeapFor> void run_until_none_fails(Call call, HeapFor heap_for) {
    for (size_t run = 0;; ++run) {
        FailingHeap heap = heap_for(run);
        const snug_status status = call(heap);
        ASSERT_TRUE(heap.live.empty()) << heap.failing_call;
        ASSERT_EQ(status, heap.calls > heap.failing_call ? SNUG_ERROR_OUT_OF_MEMORY : SNUG_OK)
            << heap.failing_call;
        if (status != SNUG_OK) continue;
        EXPECT_GT(run, 0U);
        return;
    }
}

template <class Call> void fail_each_allocation(Call call) {
    run_until_none_fails(call, [](size_t run) { return FailingHeap{run}; });
}

// With an allocation per array, a long search makes many thousands in its loops, and each failure costs a
// run. One failure per call stack still reaches each place, by each path that leads to it.
template <class Call> void fail_each_in_long_search(Call call) {
#ifdef SNUGPACK_ADDRESS_SANITIZED
    std::set<std::vector<void *>> stacks;
    const auto on_new_stack = [&] {
        std::array<void *, 64> frames{};
        const int depth = backtrace(frames.data(), int(frames.size()));
        return stacks.emplace(frames.data(), frames.data() + depth).second;
    };
    run_until_none_fails(call, [&](size_t) { return FailingHeap{.picks_this_call = on_new_stack}; });
#else
    fail_each_allocation(call);
#endif
}

auto packing(const Sizes &sizes, PackOptions options) {
    return [sizes, options = std::move(options)](FailingHeap &heap) mutable {
        options.allocator = heap.allocator();
        return pack(sizes, options).status();
    };
}

TEST(EachAllocationMayFail, InQuickPasses) {
    fail_each_allocation(packing(sprite_sizes(60), {.effort = Effort::kFast}));
    fail_each_allocation(packing(
        sprite_sizes(60), {.effort = Effort::kFast, .rotate = true, .max_width = 800, .max_height = 400}));
    for (const Algorithm algorithm : {Algorithm::kGuillotine, Algorithm::kSkyline, Algorithm::kMaxRects})
        fail_each_allocation(packing(sprite_sizes(60), {.algorithm = algorithm}));
}

TEST(EachAllocationMayFail, InTheSearch) { fail_each_allocation(packing(glyph_sizes(200), {})); }

TEST(EachAllocationMayFail, UnderRulesOnTwoThreads) {
    const Sizes sizes = glyph_sizes(50);
    PackOptions options{.max_width = 80, .max_height = 80, .pins = {{0, {5, 5, 1, false}}}, .threads = 2};
    for (size_t i = 0; i < sizes.size(); ++i) options.groups.push_back(i < 12 ? uint32_t(i % 4) : 0);
    fail_each_in_long_search(packing(sizes, options));
}

TEST(EachAllocationMayFail, WithTurnsOnSeveralPagesAndTwoThreads) {
    fail_each_in_long_search(
        packing(glyph_sizes(30), {.rotate = true, .max_width = 64, .max_height = 64, .threads = 2}));
}

TEST(EachAllocationMayFail, OnAStockAndInScaling) {
    const Sizes sizes = uniform_sizes(6, 20);
    const std::vector<Stock> stock{{{30, 30}, 0, 0}, {{20, 20}, 1, 0}};
    fail_each_in_long_search([&](FailingHeap &heap) {
        return pack_stock(sizes, stock, {.effort = Effort::kFast, .allocator = heap.allocator()}).status();
    });
    fail_each_in_long_search([&](FailingHeap &heap) {
        return pack_scaled(
                   sizes, {.effort = Effort::kFast, .width = 20, .height = 20, .allocator = heap.allocator()})
            .status();
    });
}

TEST(EachAllocationMayFail, InAProof) {
    fail_each_allocation(packing({{1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}, {6, 6}, {7, 7}, {8, 8}},
                                 {.effort = Effort::kOptimal}));
}

TEST(EachAllocationMayFail, InTilting) {
    fail_each_allocation([](FailingHeap &heap) {
        const PackOptions options{
            .effort = Effort::kFast, .width = 170, .height = 170, .allocator = heap.allocator()};
        return tilt(Sizes(5, {60, 60}), options).status();
    });
}

TEST(EachAllocationMayFail, InAMosaic) {
    const Sizes photos{{800, 600}, {600, 800}, {1024, 768}, {1600, 900}, {500, 500}, {900, 700}, {640, 480}};
    for (MosaicOptions options :
         {MosaicOptions{.per_page = 2},
          {.height = 800, .fit = MosaicFit::kNone},
          {.height = 800, .fit = MosaicFit::kNone, .subjects = {1, 1}, .keep_order = true}})
        fail_each_in_long_search([&](FailingHeap &heap) {
            options.allocator = heap.allocator();
            return arrange_mosaic(photos, options).status();
        });
}

// With where the next items go, since free space cannot be read.
uint64_t hash_of_state(Atlas &atlas) {
    for (const Size size : glyph_sizes(30, 2)) (void)atlas.add(size.w, size.h);
    Hash hash;
    atlas.for_each([&](const AtlasItem &item) {
        hash.add(item.handle);
        for (const int32_t value : {item.rect.x, item.rect.y, item.layer, atlas.stats().width})
            hash.add(uint32_t(value));
    });
    return hash.value;
}

Atlas atlas_with_gaps(snug_allocator allocator) {
    Atlas atlas(256, 256, {.allocator = allocator});
    std::vector<Handle> handles;
    for (const Size size : glyph_sizes(120)) handles.push_back(atlas.add(size.w, size.h).value().handle);
    for (size_t i = 0; i < handles.size(); i += 3) atlas.remove(handles[i]);
    return atlas;
}

TEST(EachAllocationMayFail, AndLeavesAnAtlasUnchanged) {
    const Sizes sizes = glyph_sizes(150, 3);
    const Layout layout = pack(sizes, {.effort = Effort::kFast, .width = 256});
    std::vector<Handle> handles(sizes.size());
    const std::function<snug_status(Atlas &)> calls[] = {
        [](Atlas &atlas) { return atlas.reserve(5000); },
        [](Atlas &atlas) { return atlas.grow(512, 300, 2); },
        [&](Atlas &atlas) { return atlas.adopt(sizes, layout, handles); },
        [](Atlas &atlas) {
            return atlas.plan_repack({.max_width = 512, .room_for = {300, 9}}).status;
        },
        [](Atlas &atlas) {
            return atlas.plan_room({.max_width = 1024, .room_for = {300, 200}}).status;
        },
        [](Atlas &atlas) { return atlas.plan_defragment(5000).status; }};
    Atlas untouched = atlas_with_gaps({});
    const uint64_t expected = hash_of_state(untouched);
    for (const auto &call : calls)
        fail_each_allocation([&](FailingHeap &heap) {
            const size_t failing_call = std::exchange(heap.failing_call, SIZE_MAX);
            Atlas atlas = atlas_with_gaps(heap.allocator());
            heap.calls = 0;
            heap.failing_call = failing_call;
            const snug_status status = call(atlas);
            EXPECT_TRUE(status == SNUG_OK || hash_of_state(atlas) == expected) << failing_call;
            return status;
        });
}

} // namespace
} // namespace snug::test
