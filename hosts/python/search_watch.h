#pragma once

#include "hosts/python/conversions.h"

#include <chrono>
#include <exception>

namespace snug::python {

// It gets the share that is done, and returns False to stop.
using Progress = std::optional<nb::typed<nb::callable, nb::object(double)>>;

// Runs a search without the GIL. Now and then it takes the GIL back, for Ctrl-C and for the caller's
// callback.
class SearchWatch {
  public:
    explicit SearchWatch(const Progress &progress) : progress_(progress) {}

    // Raises what the callback or a signal's handler raised, so the search's result must have an owner.
    template <class Options, class Search> snug_status run(Options options, Search search) {
        options.progress = on_progress;
        options.progress_user = this;
        snug_status status{};
        {
            const nb::gil_scoped_release released;
            status = search(&options);
        }
        if (raised_) std::rethrow_exception(raised_);
        return status;
    }

  private:
    using Clock = std::chrono::steady_clock;

    static bool on_progress(const snug_progress *progress, void *user) noexcept;

    const Progress &progress_;
    Clock::time_point last_look_ = Clock::now();
    std::exception_ptr raised_;
};

} // namespace snug::python
