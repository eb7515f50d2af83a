// Eight chains run in rounds of counted work, and learn each other's best layout between rounds, so the
// number of threads changes nothing.
#pragma once

#include "tilt/basin_hopping.h"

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
    void straighten() { hoppings_[0]->straighten(incumbent_); }

    int64_t work() const { return int64_t(hoppings_.size()) * work_each_; }
    int64_t page_area() const { return incumbent_.page_area(); }
    Size page() const { return incumbent_.page; }
    snug_pose pose(size_t item) const;

  private:
    // The angle at which an item lies as its body does at 0, with its longer side along x.
    double lying_angle(size_t item) const { return items_[item].w < items_[item].h ? 90 : 0; }

    std::span<const Size> items_;
    std::span<Body> bodies_;
    Arrangement incumbent_;
    std::array<std::optional<BasinHopping>, 8> hoppings_;
    int64_t work_each_ = 0;
};

} // namespace snug::detail::tilt
