#include "base/parallel.h"

#include <algorithm>
#include <array>
#include <thread>

// std::thread reports a failure by throwing, which the core cannot catch, so POSIX threads come first.
#if __has_include(<pthread.h>)
#include <pthread.h>
#define SNUG_POSIX_THREADS 1
#endif

namespace snug::detail {

size_t thread_count(int32_t asked) {
    return asked != 0 ? size_t(asked) : std::max(1U, std::thread::hardware_concurrency());
}

void run_on_threads(size_t threads, void (*body)(void *, bool), void *user) {
    if (threads <= 1) return body(user, true);
    const size_t helpers = std::min(threads, kMaxThreads) - 1;
#ifdef SNUG_POSIX_THREADS
    struct Call {
        void (*body)(void *, bool);
        void *user;
    } call{body, user};
    const auto enter = [](void *argument) -> void * {
        const Call &entered = *static_cast<Call *>(argument);
        entered.body(entered.user, false);
        return nullptr;
    };
    std::array<pthread_t, kMaxThreads> handles{};
    size_t started = 0;
    while (started < helpers && pthread_create(&handles[started], nullptr, enter, &call) == 0) ++started;
    body(user, true);
    for (size_t i = 0; i < started; ++i) pthread_join(handles[i], nullptr);
#else
    std::array<std::thread, kMaxThreads> handles;
    for (size_t i = 0; i < helpers; ++i) handles[i] = std::thread(body, user, false);
    body(user, true);
    for (size_t i = 0; i < helpers; ++i) handles[i].join();
#endif
}

} // namespace snug::detail
