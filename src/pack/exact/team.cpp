#include "pack/exact/team.h"

#include "base/parallel.h"

namespace snug::detail::exact {
namespace {

// Most boxes are settled by one scout within its first round.
constexpr int64_t kShortestRound = 30'000;
constexpr int64_t kLongestRound = 150'000;

} // namespace

Team::Team(const Pool &pool, Arena &arena) {
    for (std::optional<Scout> &scout : scouts_) scout.emplace(pool, arena);
}

void Team::start(const Puzzle &puzzle) {
    for (std::optional<Scout> &scout : scouts_) scout->reset();
    scouts_[0]->start(puzzle);
    work_ = 0;
}

void Team::share_out() {
    for (size_t i = 0; i < scouts_.size(); ++i)
        for (size_t step = 1; step < scouts_.size() && !scouts_[i]->is_busy(); ++step)
            scouts_[i]->relieve(*scouts_[(i + step) % scouts_.size()]);
}

Verdict Team::run_round(size_t threads, Stop &stop) {
    const int64_t budget = std::clamp(work_ / 64, kShortestRound, kLongestRound);
    parallel_for(scouts_.size(), work_ == 0 ? 1 : threads, [&](size_t i, bool) {
        scouts_[i]->run(scouts_[i]->is_busy() && !stop.is_due() ? budget : 0);
    });
    for (const std::optional<Scout> &scout : scouts_) work_ += scout->work();
    for (const std::optional<Scout> &scout : scouts_) {
        if (!scout->has_found()) continue;
        rects_ = scout->rects();
        return Verdict::kFits;
    }
    if (std::ranges::none_of(scouts_, [](const auto &scout) { return scout->is_busy(); }))
        return Verdict::kCannotFit;
    share_out();
    return Verdict::kOpen;
}

} // namespace snug::detail::exact
