#include "support/context.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace snug::tool {

int32_t Context::thread_count() const {
    return threads > 0 ? threads : std::max(int32_t(std::thread::hardware_concurrency()), 1);
}

void Context::run(std::string_view stage, size_t count, const std::function<void(size_t)> &task) const {
    std::atomic<size_t> next = 0;
    const auto drain = [&](bool is_caller) {
        try {
            for (size_t index = next++; index < count; index = next++) {
                if (is_caller) report({stage, double(index) / double(count)});
                task(index);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    const auto wanted = size_t(thread_count());
    std::vector<std::future<void>> helpers;
    for (size_t i = 1; i < std::min(wanted, count); ++i) helpers.push_back(std::async(drain, false));
    drain(true);
    for (std::future<void> &helper : helpers) helper.get();
}

void Context::run_both(const std::function<void()> &own, bool has_other,
                       const std::function<void()> &other) const {
    if (!has_other) return own();
    std::future<void> helper = std::async(threads == 1 ? std::launch::deferred : std::launch::async, other);
    own();
    helper.get();
}

} // namespace snug::tool
