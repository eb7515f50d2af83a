// One chain of basin hopping. It holds a layout on a page smaller than the best so far, disturbs it,
// descends, and keeps the result unless it overlaps much more. When that stops paying, it starts afresh.
#pragma once

#include "base/stop.h"
#include "tilt/descent.h"
#include "tilt/pages.h"

namespace snug::detail::tilt {

struct Arrangement {
    void copy_from(const Arrangement &other) {
        std::ranges::copy(other.at, at.begin());
        page = other.page;
        overlap = other.overlap;
    }
    bool is_found() const { return page.w > 0; }
    int64_t page_area() const { return is_found() ? area(page) : kAnyArea; }

    std::span<double> at;
    Size page{};
    double overlap = 0;
};

// Aligned so that chains on different threads share no cache line.
class alignas(64) BasinHopping {
  public:
    // Check the arena before using it.
    BasinHopping(std::span<const Body> bodies, const Pages &pages, double gap, uint64_t seed, Arena &arena);

    // Seeks a smaller page than the incumbent's, until its work since the start reaches `limit`. False if no
    // such page can exist.
    bool run(const Arrangement &incumbent, int64_t limit, Stop &stop);

    // Sets upright the bodies of a valid layout that need not lean. The chain cannot run afterwards.
    void straighten(Arrangement &layout);

    const Arrangement &best() const { return best_; }
    int64_t work() const { return overlap_.work(); }

  private:
    std::span<double, kVariables> place_of(size_t body) const {
        return trial_.at.subspan(kVariables * body).first<kVariables>();
    }
    // From -reach to reach.
    double uniform(double reach);
    int64_t most_area() const { return best_.page_area() - 1; }

    bool restart();
    void hop();
    void descend(double to_beat);
    void tighten(Stop &stop);

    void disturb();
    void move_to(Size page);
    void scatter(size_t body, std::span<double, kVariables> place);
    void relocate(size_t body);
    void swap(size_t a, size_t b);
    void reshape();
    void shake();
    void shake_around(size_t body);

    std::span<const Body> bodies_;
    const Pages &pages_;
    Overlap overlap_;
    Descent descent_;
    Random random_;
    Arrangement best_, current_, trial_;
    double lowest_ = 0; // overlap since the last restart
    size_t stale_hops_ = 0;
    std::span<double> scratch_;
};

} // namespace snug::detail::tilt
