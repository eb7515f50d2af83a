// Ten million operations on an atlas of 100,000 live items, and as many on a cache. Fails on an overlap, or
// if memory grows once they are warm.
#include "support/failing_heap.h"
#include "support/operations.h"
#include "support/sets.h"

#include <snugpack/atlas.hpp>
#include <snugpack/cache.hpp>

#include <iostream>

namespace snug::test {
namespace {

constexpr int kOperations = 10'000'000;
constexpr int32_t kLive = 100'000;
constexpr Size kTexture{4096, 4096};

void report(const char *name, size_t items, const FailingHeap &heap, size_t calls_when_warm) {
    std::cout << name << ": " << items << " items, " << heap.live_bytes() / 1024 << " KiB, "
              << heap.calls - calls_when_warm << " allocations after the first fifth" << std::endl;
    require(heap.calls == calls_when_warm, "memory grew");
}

void soak_atlas() {
    FailingHeap heap;
    Atlas atlas(kTexture.w, kTexture.h, {.allocator = heap.allocator()});
    Texture texture(kTexture, 1);
    std::vector<AtlasItem> items(kLive);
    Dice dice(1);
    size_t calls_when_warm = 0;
    for (int step = 0; step < kOperations / 2; ++step) {
        if (step == kOperations / 10) calls_when_warm = heap.calls;
        AtlasItem &item = items[size_t(step < kLive ? step : dice.roll(0, kLive - 1))];
        require(atlas.remove(item.handle) == (step >= kLive), "a live handle was refused");
        texture.fill(item.rect, 0, 0);
        item = atlas.add(dice.roll(4, 16), dice.roll(4, 16)).value();
        require(texture.shows(item.rect, 0, 0), "two items overlap");
        texture.fill(item.rect, 0, item.handle);
    }
    report("atlas", atlas.stats().item_count, heap, calls_when_warm);
}

void soak_cache() {
    FailingHeap heap;
    Cache cache(kTexture.w, kTexture.h, {.allocator = heap.allocator()});
    Texture texture(kTexture, 1);
    Dice dice(1);
    size_t calls_when_warm = 0;
    for (int step = 0; step < kOperations; ++step) {
        if (step == kOperations / 5) calls_when_warm = heap.calls;
        if (step % 5000 == 0) cache.next_frame();
        const int32_t key = 1 + step / 4 + dice.roll(0, 2 * kLive);
        const Lookup found = cache.get(uint64_t(key), 4 + key % 13, 4 + key / 13 % 13);
        if (found.needs_upload()) texture.fill(found.rect, 0, uint64_t(key));
        require(found && texture.shows(found.rect, 0, uint64_t(key)), "a key's pixels were overwritten");
    }
    report("cache", cache.stats().item_count, heap, calls_when_warm);
}

} // namespace
} // namespace snug::test

int main() { // NOLINT(bugprone-exception-escape): that is how it fails
    snug::test::soak_atlas();
    snug::test::soak_cache();
}
