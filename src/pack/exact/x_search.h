// The first stage: a depth-first search over every piece's x, in which y is ignored and no column may hold
// more than the box's height. It can pause at any point, and hand part of its tree to another x search.
#pragma once

#include "pack/exact/profile.h"
#include "pack/exact/y_search.h"

namespace snug::detail::exact {

// Aligned so that x searches on different threads share no cache line.
class alignas(64) XSearch {
  public:
    // Check the arena before using it.
    XSearch(const Pool &pool, Arena &arena);

    void start(const Puzzle &puzzle);
    void reset();
    // Takes the untried branches nearest to the other's root, if it has any.
    void relieve(XSearch &other);

    // Stops soon after `budget`, at a layout, or at the end of its part of the tree.
    void run(int64_t budget);

    bool is_busy() const { return depth_ > 0; }
    bool has_found() const { return has_found_; }
    // Of the last run.
    int64_t work() const { return work_; }
    // Of the layout found: the pieces as they lie, as the PieceOrder numbers and turns them.
    std::span<const Rect> rects() const { return rects_; }

  private:
    struct Node {
        Profile profile;
        // The branches that are left. `piece` either enters, from `next_x` on, or has its range halved.
        size_t piece;
        int32_t next_x;
        bool turned;
        bool is_spent;
        bool is_known_to_stack;
    };

    void choose_branches(Node &node) const;
    bool enter_next(Node &node, Profile &child) const;
    bool halve(Node &node, Profile &child) const;
    void branch();
    void start_stacking(const Profile &profile);

    Puzzle puzzle_{};
    std::span<Node> nodes_;
    size_t depth_ = 0;
    std::span<Rect> rects_;
    YSearch y_search_;
    bool is_stacking_ = false; // the deepest node has every x
    bool is_in_doubt_ = false; // a node below the deepest had no y
    bool has_found_ = false;
    int64_t work_ = 0;
};

} // namespace snug::detail::exact
