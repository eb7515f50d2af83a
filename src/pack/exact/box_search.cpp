#include "pack/exact/box_search.h"

#include "base/parallel.h"

namespace snug::detail::exact {
namespace {

// Most boxes are settled by one x search within its first round.
constexpr int64_t kShortestRound = 30'000;
constexpr int64_t kLongestRound = 150'000;

} // namespace

BoxSearch::BoxSearch(const Pool &pool, Arena &arena) {
    for (std::optional<XSearch> &x_search : x_searches_) x_search.emplace(pool, arena);
}

void BoxSearch::start(const Puzzle &puzzle) {
    for (std::optional<XSearch> &x_search : x_searches_) x_search->reset();
    x_searches_[0]->start(puzzle);
    work_ = 0;
}

void BoxSearch::share_out() {
    for (size_t i = 0; i < x_searches_.size(); ++i)
        for (size_t step = 1; step < x_searches_.size() && !x_searches_[i]->is_busy(); ++step)
            x_searches_[i]->relieve(*x_searches_[(i + step) % x_searches_.size()]);
}

Verdict BoxSearch::run_round(size_t threads, Stop &stop) {
    const int64_t budget = std::clamp(work_ / 64, kShortestRound, kLongestRound);
    parallel_for(x_searches_.size(), work_ == 0 ? 1 : threads, [&](size_t i, bool) {
        x_searches_[i]->run(x_searches_[i]->is_busy() && !stop.is_due() ? budget : 0);
    });
    for (const std::optional<XSearch> &x_search : x_searches_) work_ += x_search->work();
    for (const std::optional<XSearch> &x_search : x_searches_) {
        if (!x_search->has_found()) continue;
        rects_ = x_search->rects();
        return Verdict::kFits;
    }
    if (std::ranges::none_of(x_searches_, [](const auto &x_search) { return x_search->is_busy(); }))
        return Verdict::kCannotFit;
    share_out();
    return Verdict::kOpen;
}

} // namespace snug::detail::exact
