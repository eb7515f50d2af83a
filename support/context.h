// How a pipeline runs. Nothing here changes its result, except for a deadline or an early end of the search.
#pragma once

#include "support/deadline.h"

#include <cstdint>
#include <functional>
#include <string_view>

namespace snug::tool {

struct Step {
    std::string_view stage;
    double done; // of that stage, from 0 to 1
    std::string_view detail{};
};

struct Context {
    int32_t threads = 0; // 0: one per core
    Deadline deadline{};
    // Called on the calling thread only. To cancel the run, it throws.
    std::function<void(const Step &)> on_progress{};
    // If it returns true, a search ends with the best layout so far, and the run goes on.
    std::function<bool()> ends_search{};

    void report(const Step &step) const {
        if (on_progress) on_progress(step);
    }

    int32_t thread_count() const;

    // With this share of the time that is left.
    Context part(double share) const { return {threads, deadline.part(share), on_progress, ends_search}; }

    // Runs task(0) to task(count - 1) in any order. The first exception ends the work and is thrown again
    // here.
    void run(std::string_view stage, size_t count, const std::function<void(size_t)> &task) const;
    // Runs `own` on this thread and, with `has_other`, `other` on a second one if there may be one.
    void run_both(const std::function<void()> &own, bool has_other, const std::function<void()> &other) const;
};

} // namespace snug::tool
