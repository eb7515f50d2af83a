// A box and the slicing tree that fills it, found by annealing (after Wong and Liu, "A New Algorithm for
// Floorplan Design", 1986). A panel is a page, or a part of one that has too many photos for one search.
#pragma once

#include "base/random.h"
#include "mosaic/slicing.h"

#include <array>

namespace snug::detail::mosaic {

constexpr size_t kMaxPerPanel = 24;

struct PanelGoal {
    Extent box;
    int32_t gap;
    bool crops;
    bool is_whole_page;
};

class Panel {
  public:
    // Takes sizes[first] and those after it, in a grid.
    Panel(const PanelGoal &goal, std::span<const Size> sizes, size_t first, size_t count);

    // Keeps the best tree that it meets. Returns the moves made.
    size_t anneal(size_t moves, Random &random);
    // The moves that a thorough search of this many photos takes.
    size_t full_effort() const;

    // About the share of the box that the tree misses, plus a charge for very unequal photos.
    double cost() const { return cost_; }
    bool misses_by_much() const;

    // After a change through these, `anneal` must run before the tree or the cost is read.
    Slice &random_leaf(Random &random);
    void hand_photo_to(Panel &other, Random &random);

    size_t photo_count() const { return (length_ + 1) / 2; }
    std::span<const Slice> tree() const { return std::span(nodes_).first(length_); }
    const PanelGoal &goal() const { return goal_; }

  private:
    static constexpr size_t kMaxNodes = 2 * kMaxPerPanel - 1;

    void copy_tree(const Panel &other);
    // Moves a subtree to just past the tree's end, and returns its length. `attach` takes it from there.
    size_t detach(size_t root);
    void attach(size_t count, Random &random);
    void mutate(Random &random);
    // Stops as soon as the energy is above `limit`.
    void evaluate(double limit);
    double spread_at(double height) const;
    bool has_room_for_gaps() const;

    PanelGoal goal_;
    std::array<Slice, kMaxNodes> nodes_{};
    size_t length_ = 0;
    double miss_ = 0;
    double energy_ = 0; // the cost without its steps at the aims, which a walk could hardly cross
    double cost_ = 0;
};

} // namespace snug::detail::mosaic
