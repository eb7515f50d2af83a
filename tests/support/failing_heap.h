#pragma once

#include "support/require.h"

#include <snugpack/snugpack.h>

#include <cstdlib>
#include <functional>
#include <map>

namespace snug::test {

// Counts allocations, fails a chosen one, and checks the size given back with each block.
struct FailingHeap {
    snug_allocator allocator() {
        return {[](size_t bytes, void *user) { return static_cast<FailingHeap *>(user)->allocate(bytes); },
                [](void *block, size_t bytes, void *user) {
                    static_cast<FailingHeap *>(user)->release(block, bytes);
                },
                this};
    }
    void *allocate(size_t bytes) {
        if (failing_call == SIZE_MAX && picks_this_call && picks_this_call()) failing_call = calls;
        return calls++ == failing_call ? nullptr : live.emplace(std::malloc(bytes), bytes).first->first;
    }
    void release(void *block, size_t bytes) {
        require(live.at(block) == bytes, "a block was released with another size");
        live.erase(block);
        std::free(block);
    }
    size_t live_bytes() const {
        size_t total = 0;
        for (const auto &[block, bytes] : live) total += bytes;
        return total;
    }

    size_t failing_call = SIZE_MAX;
    std::function<bool()> picks_this_call{}; // asked until one is chosen
    size_t calls = 0;
    std::map<void *, size_t> live{};
};

} // namespace snug::test
