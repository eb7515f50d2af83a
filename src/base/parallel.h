#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace snug::detail {

constexpr size_t kMaxThreads = 64;

// One per core for 0.
size_t thread_count(int32_t asked);

// Runs body(user, is_caller) on up to `threads` threads, the calling one among them, and waits for all.
// A thread that cannot be started is done without.
void run_on_threads(size_t threads, void (*body)(void *user, bool is_caller), void *user);

// Runs task(index, is_caller) once for each index below `count`.
template <class Task> void parallel_for(size_t count, size_t threads, Task task) {
    std::atomic<size_t> next = 0;
    auto drain = [&](bool is_caller) {
        for (size_t index = next++; index < count; index = next++) task(index, is_caller);
    };
    run_on_threads(
        threads < count ? threads : count,
        [](void *user, bool is_caller) { (*static_cast<decltype(drain) *>(user))(is_caller); }, &drain);
}

} // namespace snug::detail
