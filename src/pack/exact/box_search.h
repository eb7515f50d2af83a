// Decides whether the pieces fit one box. A fixed number of x searches run in rounds of counted work, and
// share out the tree between rounds, so the number of threads changes nothing.
#pragma once

#include "base/stop.h"
#include "pack/exact/x_search.h"

#include <optional>

namespace snug::detail::exact {

class BoxSearch {
  public:
    // Check the arena before using it.
    BoxSearch(const Pool &pool, Arena &arena);

    void start(const Puzzle &puzzle);
    Verdict run_round(size_t threads, Stop &stop);

    // Since the start.
    int64_t work() const { return work_; }
    // After kFits: the pieces as they lie, as the PieceOrder numbers and turns them.
    std::span<const Rect> rects() const { return rects_; }

  private:
    void share_out();

    std::array<std::optional<XSearch>, 8> x_searches_;
    std::span<const Rect> rects_;
    int64_t work_ = 0;
};

} // namespace snug::detail::exact
