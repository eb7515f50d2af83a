#pragma once

#include "support/progress.h"

#include <functional>

namespace snug::tool {

// How a stage runs its independent tasks.
struct Workers {
    int threads; // 0: one per core
    ProgressBar &progress;

    // Runs task(0) to task(count - 1) in any order. The first exception ends the work and is thrown again
    // here.
    void run(std::string_view label, size_t count, const std::function<void(size_t)> &task) const;
};

} // namespace snug::tool
