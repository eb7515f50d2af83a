// A box and the slicing tree that fills it, found by annealing (after Wong and Liu, "A New Algorithm for
// Floorplan Design", 1986). A panel is a page, or a part of one that has too many photos for one search.
#pragma once

#include "base/random.h"
#include "mosaic/size_limits.h"

#include <array>

namespace snug::detail::mosaic {

struct PanelGoal {
    Extent box;
    size_t page;
    bool is_whole_page;
    double page_mean; // the mean area of the page's places, over that of the panel's
    double fair_miss; // a share of the box that is too little to search for
};

class Panel {
  public:
    // Takes the photo `first` and those after it, in a grid.
    Panel(const PanelGoal &goal, const Job &job, size_t first, size_t count);

    // Keeps the best tree that it meets. Returns the moves made.
    size_t anneal(size_t moves, Random &random);
    // The moves that a thorough search of this many photos takes.
    size_t full_effort() const;

    // About the share of the box that the tree misses, plus charges for very unequal photos and for copies
    // that touch.
    double cost() const { return cost_ + fixed_cost_; }
    bool misses_by_much() const;

    // After a change through these, `anneal` must run before the tree or the cost is read.
    Slice &random_leaf(Random &random);
    // If the job keeps its order, it is the photo that is next to those of `other`.
    void hand_photo_to(Panel &other, Random &random);

    size_t photo_count() const { return (length_ + 1) / 2; }
    std::span<const Slice> tree() const { return std::span(nodes_).first(length_); }
    const PanelGoal &goal() const { return goal_; }
    bool keeps_order() const { return job_->options.keep_order; }

  private:
    void mark_leaves();
    void copy_tree(const Panel &other);
    // Moves a subtree to just past the tree's end, and returns its length. `attach` takes it from there.
    size_t detach(size_t root);
    void attach(size_t count, Random &random);
    void mutate(Random &random);
    // Stops as soon as the energy is above `limit`.
    void evaluate(double limit);
    AreaRange areas_at(double height) const;
    double spread_of(const AreaRange &areas) const;
    bool has_room_for_gaps() const;

    PanelGoal goal_;
    const Job *job_;
    std::array<Slice, kMaxPanelNodes> nodes_{};
    size_t length_ = 0;
    double miss_ = 0;
    double energy_ = 0; // the cost without its steps at the aims, which a walk could hardly cross
    double cost_ = 0;
    double fixed_cost_ = 0; // that only other photos could lower
    bool has_copies_ = false;
};

} // namespace snug::detail::mosaic
