// Eight hoppers run in rounds of counted work, and learn each other's best layout between rounds, so the
// number of threads changes nothing.
#pragma once

#include "tilt/hopper.h"

#include <snugpack/tilt.h>

namespace snug::detail::tilt {

class Search {
  public:
    // `items` all take room. Check the arena before using it.
    Search(std::span<const Size> items, const Pages &pages, const snug_pack_options &options, Arena &arena);

    // Gives it a layout to beat, and to start from.
    void start_from(Size page);
    void start_from(size_t item, const snug_pose &pose);

    // False once no smaller page can hold the items.
    bool run_round(size_t threads, Stop &stop);

    // Sets upright the items that need not lean. It ends the search.
    void straighten() { hoppers_[0]->straighten(champion_); }

    int64_t work() const { return int64_t(hoppers_.size()) * work_each_; }
    int64_t page_area() const { return champion_.page_area(); }
    Size page() const { return champion_.page; }
    snug_pose pose(size_t item) const;

  private:
    // The angle at which an item lies as its body does at 0, with its longer side along x.
    double lying_angle(size_t item) const { return items_[item].w < items_[item].h ? 90 : 0; }

    std::span<const Size> items_;
    std::span<Body> bodies_;
    Arrangement champion_;
    std::array<std::optional<Hopper>, 8> hoppers_;
    int64_t work_each_ = 0;
};

} // namespace snug::detail::tilt
