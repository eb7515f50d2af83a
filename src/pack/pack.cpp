// snug_pack: check the request, climb the efforts, write the best layout.
#include "base/parallel.h"
#include "pack/exact/prover.h"
#include "pack/problem/output.h"
#include "pack/solver_run.h"

namespace snug::detail {
namespace {

// In the exact search's units, of which some 40 million take a second.
constexpr int64_t kProofWork = 800'000'000;
constexpr int64_t kProofWorkBeforeBest = 160'000'000;
constexpr int64_t kTrialWorkPerProofWork = 12;

// Where turns are allowed, a second solver does exactly what a call without them would. That is why allowing
// them is never worse.
class Packer final : Observer {
  public:
    Packer(const Request &request, Arena &arena)
        : request_(request), options_(request.options), arena_(arena),
          stop_(options_.time_limit), context_{*kernels_for(options_.simd), stop_,
                                               thread_count(options_.threads), options_.algorithm,
                                               options_.progress ? this : nullptr},
          top_effort_(options_.algorithm == SNUG_ALGORITHM_AUTO ? std::min(options_.effort, SNUG_EFFORT_BEST)
                                                                : SNUG_EFFORT_FAST),
          upright_arena_(arena.memory()), main_(request, true, arena) {
        if (arena.failed() || top_effort_ == SNUG_EFFORT_FAST || !main_.inventory().pool.any_turnable) return;
        upright_.emplace(request, false, upright_arena_);
        if (!arena.failed() && !upright_->is_possible()) upright_.reset();
    }

    Failure run(snug_layout &out) {
        for (int effort = SNUG_EFFORT_FAST; effort <= top_effort_; ++effort)
            planned_work_ += main_.work_for(snug_effort(effort)) +
                             (upright_ ? upright_->work_for(snug_effort(effort)) : 0);
        if (seeks_proof() && !stop_.is_timed()) planned_work_ += kProofWork * kTrialWorkPerProofWork;
        for (int effort = SNUG_EFFORT_FAST; effort <= top_effort_; ++effort) {
            // The upright solver run may hold an optimum, which the main one would only find again.
            if (effort == SNUG_EFFORT_BEST && best().is_found() && meets(least_pages(), least_area())) break;
            // Most proofs take less time than the best effort, and make it needless.
            if (effort == SNUG_EFFORT_BEST && prove(kProofWorkBeforeBest, 0.5)) break;
            if (effort == SNUG_EFFORT_DEFAULT && solvers_can_share_threads()) {
                advance_side_by_side();
                continue;
            }
            advance(main_, snug_effort(effort));
            if (upright_ && !is_proved()) advance(*upright_, snug_effort(effort));
        }
        prove(stop_.is_timed() ? INT64_MAX : kProofWork, 1);
        if (arena_.failed()) return kOutOfMemory;
        if (!best().is_found()) return main_.failure();
        const bool stopped_early = stop_.was_requested();
        const Inventory &inventory = (prover_leads() ? main_ : best_solver()).inventory();
        if (const Failure failure = write_layout(request_, inventory, best(), out, arena_)) return failure;
        out.stopped_early = stopped_early;
        out.lower_bound_pages = least_pages();
        out.lower_bound_area = least_area();
        out.proved_optimal = meets(out.lower_bound_pages, out.lower_bound_area);
        if (!stopped_early) report(1);
        return {};
    }

  private:
    const SolverRun &best_solver() const {
        return upright_ && upright_->solution().beats(main_.solution()) ? *upright_ : main_;
    }
    bool prover_leads() const { return prover_ && prover_->solution().beats(best_solver().solution()); }
    const Solution &best() const { return prover_leads() ? prover_->solution() : best_solver().solution(); }

    void advance(SolverRun &solver, snug_effort effort) {
        if (arena_.failed() || (best().is_found() && stop_.is_due())) return;
        solver.improve(effort, context_);
        if (options_.progress) on_work(0, INT64_MAX);
    }

    // At the default effort, the search for each of several pages is too short to spread over threads.
    bool solvers_can_share_threads() {
        return upright_ && context_.threads > 1 && !arena_.failed() && !stop_.is_timed() && !stop_.is_due() &&
               main_.solution().pages.size() > 1 && !is_proved();
    }

    void advance_side_by_side() {
        are_solvers_busy_ = true;
        parallel_for(2, 2, [&](size_t index, bool is_caller) {
            SearchContext own = context_;
            own.threads = (context_.threads + 1 - index) / 2;
            if (!is_caller) own.observer = nullptr;
            (index == 0 ? main_ : *upright_).improve(SNUG_EFFORT_DEFAULT, own);
        });
        are_solvers_busy_ = false;
        if (options_.progress) on_work(0, INT64_MAX);
    }

    bool seeks_proof() const {
        if constexpr (kHasBestEffort)
            if (options_.effort == SNUG_EFFORT_OPTIMAL && options_.algorithm == SNUG_ALGORITHM_AUTO)
                return exact::Prover::can_take(request_, main_.inventory().pool) && main_.least_pages() == 1;
        return false;
    }

    // Runs the exact search up to this much work and this share of the time limit, both counted from the
    // start. True if the best layout is then proved optimal.
    bool prove(int64_t most_work, double most_time) {
        if (arena_.failed() || !seeks_proof()) return false;
        if (is_proved()) return true;
        if (stop_.is_due()) return false;
        if constexpr (kHasBestEffort) {
            if (!prover_) prover_.emplace(request_, main_.inventory().pool, best(), arena_);
            if (arena_.failed()) return false;
            for (bool goes_on = true; goes_on && prover_->work() < most_work && !stop_.is_due() &&
                                      (most_time == 1 || stop_.time_used() < most_time);) {
                const int64_t before = prover_->work();
                goes_on = prover_->step(best(), context_.threads, stop_);
                on_work(stop_.is_timed() ? 0 : (prover_->work() - before) * kTrialWorkPerProofWork,
                        INT64_MAX);
            }
        }
        return meets(least_pages(), least_area());
    }

    // Of one page; 0 if there was no exact search.
    int64_t proved_area() const {
        if constexpr (kHasBestEffort)
            if (prover_) return prover_->least_area(best());
        return 0;
    }
    size_t least_pages() const { return proved_area() == exact::kNoPage ? 2 : main_.least_pages(); }
    int64_t least_area() const {
        const Solution &solution = best();
        if (prover_ && solution.is_one_whole_page())
            return std::max(proved_area(), main_.least_area(1, true, true));
        return main_.least_area(solution.pages.size(), solution.left_out_area == 0,
                                top_effort_ != SNUG_EFFORT_FAST);
    }
    bool meets(size_t pages, int64_t area) const {
        const Solution &solution = best();
        return solution.left_out_area == 0 && solution.pages.size() <= pages && solution.page_area <= area;
    }
    // By the quick bound only.
    bool is_proved() const {
        return meets(main_.least_pages(), main_.least_area(best().pages.size(), true, false));
    }

    void on_work(int64_t work, int64_t page_area) override {
        searched_area_ = std::min(searched_area_, page_area);
        done_work_ += work;
        if (!stop_.was_requested())
            report(std::min(std::max(double(done_work_) / double(planned_work_), stop_.time_used()), 0.99));
    }

    void report(double done) {
        if (!options_.progress) return;
        if (!are_solvers_busy_) measure(best());
        progress_.done = done;
        if (!options_.progress(&progress_, options_.progress_user)) stop_.request();
    }

    // The waste takes a pass over the items, so it is kept until the layout changes.
    void measure(const Solution &solution) {
        const int64_t page_area =
            solution.is_one_whole_page() ? std::min(solution.page_area, searched_area_) : solution.page_area;
        if (!solution.is_found() || reported_area_ == page_area + solution.left_out_area) return;
        reported_area_ = page_area + solution.left_out_area;
        progress_ = {0, waste_of(request_, page_area, solution.left_out_area), solution.pages.size()};
    }

    const Request &request_;
    const snug_pack_options &options_;
    Arena &arena_;
    Stop stop_;
    SearchContext context_;
    snug_effort top_effort_;
    Arena upright_arena_;
    SolverRun main_;
    std::optional<SolverRun> upright_;
    std::optional<exact::Prover> prover_;
    bool are_solvers_busy_ = false; // on two threads, so neither's layout may be read
    int64_t planned_work_ = 0;
    int64_t done_work_ = 0;
    int64_t searched_area_ = INT64_MAX; // of one page that a search holds, but may not have returned yet
    int64_t reported_area_ = 0;
    snug_progress progress_{0, 1, 0};
};

SNUG_COLD Failure pack(const snug_size *sizes, size_t count, const snug_pack_options &options,
                       snug_layout &out) {
    if (const Failure failure = check_call(sizes, count, options)) return failure;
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
    return snug::detail::fill_result(out, snug_layout_free, [&](snug_layout &result) {
        return snug::detail::pack(sizes, count, options ? *options : snug_pack_defaults(), result);
    });
}
