// snug_pack: check the request, climb the efforts, write the best layout.
#include "base/heap.h"
#include "base/parallel.h"
#include "pack/output.h"
#include "pack/track.h"

namespace snug::detail {
namespace {

// Where turns are allowed, a second track runs exactly what a call without them would. That is why allowing
// them is never worse.
class Packer final : Observer {
  public:
    Packer(const Request &request, Arena &arena)
        : request_(request), options_(request.options), arena_(arena),
          stop_(options_.time_limit), workshop_{*kernels_for(options_.simd), stop_,
                                                options_.threads == 0 ? core_count()
                                                                      : size_t(options_.threads),
                                                options_.algorithm, options_.progress ? this : nullptr},
          top_effort_(options_.algorithm == SNUG_ALGORITHM_AUTO ? std::min(options_.effort, SNUG_EFFORT_BEST)
                                                                : SNUG_EFFORT_FAST),
          main_(request, true, arena) {
        if (arena.failed() || top_effort_ == SNUG_EFFORT_FAST || !main_.inventory().pool.any_turnable) return;
        upright_.emplace(request, false, arena);
        if (!arena.failed() && !upright_->is_possible()) upright_.reset();
    }

    Failure run(snug_layout &out) {
        for (int effort = SNUG_EFFORT_FAST; effort <= top_effort_; ++effort)
            planned_work_ += main_.work_for(snug_effort(effort)) +
                             (upright_ ? upright_->work_for(snug_effort(effort)) : 0);
        for (int effort = SNUG_EFFORT_FAST; effort <= top_effort_; ++effort) {
            advance(main_, snug_effort(effort));
            if (upright_ && !is_proved()) advance(*upright_, snug_effort(effort));
        }
        if (arena_.failed()) return kOutOfMemory;
        if (!best().solution().is_found()) return main_.failure();
        const bool stopped_early = stop_.was_requested();
        if (const Failure failure =
                write_layout(request_, best().inventory(), best().solution(), out, arena_))
            return failure;
        out.stopped_early = stopped_early;
        out.lower_bound_pages = main_.least_pages();
        out.lower_bound_area = least_area();
        out.proved_optimal = meets(out.lower_bound_pages, out.lower_bound_area);
        if (!stopped_early) report(1);
        return {};
    }

  private:
    const Track &best() const {
        return upright_ && upright_->solution().beats(main_.solution()) ? *upright_ : main_;
    }

    void advance(Track &track, snug_effort effort) {
        if (arena_.failed() || (best().solution().is_found() && stop_.is_due())) return;
        track.improve(effort, workshop_);
        if (options_.progress) on_work(0);
    }

    int64_t least_area() const {
        const Solution &solution = best().solution();
        return main_.least_area(solution.pages.size(), solution.left_out_area == 0,
                                top_effort_ != SNUG_EFFORT_FAST);
    }
    bool meets(size_t pages, int64_t area) const {
        const Solution &solution = best().solution();
        return solution.left_out_area == 0 && solution.pages.size() <= pages && solution.page_area <= area;
    }
    // By the quick bound only.
    bool is_proved() const {
        return meets(main_.least_pages(), main_.least_area(best().solution().pages.size(), true, false));
    }

    void on_work(int64_t work) override {
        done_work_ += work;
        if (!stop_.was_requested())
            report(std::min(std::max(double(done_work_) / double(planned_work_), stop_.time_used()), 0.99));
    }

    void report(double done) {
        if (!options_.progress) return;
        const Solution &solution = best().solution();
        // The waste takes a pass over the items, so it is kept until the layout changes.
        if (solution.is_found() && reported_area_ != solution.page_area + solution.left_out_area) {
            reported_area_ = solution.page_area + solution.left_out_area;
            progress_ = {0, waste_of(request_, solution), solution.pages.size()};
        }
        progress_.done = done;
        if (!options_.progress(&progress_, options_.progress_user)) stop_.request();
    }

    const Request &request_;
    const snug_pack_options &options_;
    Arena &arena_;
    Stop stop_;
    Workshop workshop_;
    snug_effort top_effort_;
    Track main_;
    std::optional<Track> upright_;
    int64_t planned_work_ = 0;
    int64_t done_work_ = 0;
    int64_t reported_area_ = 0;
    snug_progress progress_{0, 1, 0};
};

Failure pack(const snug_size *sizes, size_t count, const snug_pack_options &options, snug_layout &out) {
    if (count > SNUG_MAX_ITEMS) return {SNUG_ERROR_TOO_MANY_ITEMS, "there are more than 16000000 items"};
    if (!sizes && count > 0) return {SNUG_ERROR_INVALID_ARGUMENT, "sizes is null, but count is not 0"};
    if (!is_valid(options.allocator))
        return {SNUG_ERROR_INVALID_ARGUMENT, "the allocator needs both functions"};
    Memory memory(options.allocator);
    Arena arena(memory);
    Request request{{sizes, count}, options};
    if (const Failure failure = prepare(request, arena)) return failure;
    if (count == 0) {
        out.proved_optimal = true;
        return {};
    }
    Packer packer(request, arena);
    return arena.failed() ? kOutOfMemory : packer.run(out);
}

} // namespace
} // namespace snug::detail

snug_pack_options snug_pack_defaults(void) {
    snug_pack_options options{};
    options.effort = SNUG_EFFORT_DEFAULT;
    options.max_width = options.max_height = SNUG_MAX_SIDE;
    options.threads = 1;
    options.multiple = 1;
    options.max_aspect = 2;
    return options;
}

snug_status snug_pack(const snug_size *sizes, size_t count, const snug_pack_options *options,
                      snug_layout *out) {
    if (!out) return SNUG_ERROR_INVALID_ARGUMENT;
    *out = {};
    const snug::detail::Failure failure =
        snug::detail::pack(sizes, count, options ? *options : snug_pack_defaults(), *out);
    out->error_item = failure.item;
    out->error_text = failure.text;
    return failure.status;
}
