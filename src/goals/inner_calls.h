// For a search whose steps are calls of snug_pack: they share the caller's time limit and progress callback.
#pragma once

#include "base/stop.h"
#include "pack/problem/request.h"

namespace snug::detail {

class InnerCalls {
  public:
    explicit InnerCalls(const snug_pack_options &options) : outer_(options), stop_(options.time_limit) {}

    snug_effort top_effort() const { return std::min(outer_.effort, SNUG_EFFORT_BEST); }
    bool should_stop() { return stop_.is_due(); }
    bool was_stopped() const { return stop_.was_requested(); }

    // For a call that may take this share of the time that is left.
    snug_pack_options options_for(snug_effort effort, double time_share) {
        constexpr double kNoTime = 1e-9; // 0 would mean no limit
        snug_pack_options options = outer_;
        options.effort = effort;
        if (stop_.is_timed())
            options.time_limit = std::max(outer_.time_limit * (1 - stop_.time_used()) * time_share, kNoTime);
        options.progress_user = this;
        if (outer_.progress)
            options.progress = [](const snug_progress * /*inner*/, void *self) {
                return static_cast<InnerCalls *>(self)->report();
            };
        return options;
    }

    void set_progress(const snug_progress &progress) {
        progress_ = {std::max(progress.done, progress_.done), progress.waste, progress.page_count};
        report();
    }

  private:
    bool report() {
        if (outer_.progress && !stop_.was_requested() && !outer_.progress(&progress_, outer_.progress_user))
            stop_.request();
        return !stop_.was_requested();
    }

    const snug_pack_options &outer_;
    Stop stop_;
    snug_progress progress_{0, 1, 0};
};

// The result of one such call.
struct InnerLayout : snug_layout {
    InnerLayout(std::span<const Size> sizes, const snug_pack_options &options) : snug_layout{} {
        status = snug_pack(sizes.data(), sizes.size(), &options, this);
    }
    InnerLayout(const InnerLayout &) = delete;
    InnerLayout &operator=(const InnerLayout &) = delete;
    ~InnerLayout() { snug_layout_free(this); }

    snug_status status;
};

} // namespace snug::detail
