#include "hosts/python/search_watch.h"

namespace snug::python {

bool SearchWatch::on_progress(const snug_progress *progress, void *user) noexcept {
    // A busy thread holds the GIL for 5 ms at a time, so each look can cost that much.
    constexpr std::chrono::milliseconds kPause{50};
    SearchWatch &watch = *static_cast<SearchWatch *>(user);
    if (watch.raised_) return false;
    if (!watch.progress_ && Clock::now() - watch.last_look_ < kPause) return true;
    const nb::gil_scoped_acquire acquired;
    watch.last_look_ = Clock::now();
    try {
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        if (!watch.progress_) return true;
        const nb::object answer = (*watch.progress_)(progress->done);
        return answer.is_none() || bool(nb::bool_(answer));
    } catch (...) {
        watch.raised_ = std::current_exception();
        return false;
    }
}

} // namespace snug::python
