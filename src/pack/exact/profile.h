// What is known of the columns while the pieces have ranges of x and no y. A range is shorter than its piece,
// so the piece surely covers its middle, the core. It may cover the fringe on either side.
#pragma once

#include "pack/exact/piece_order.h"

namespace snug::detail::exact {

// Both ends are included.
struct Range {
    int32_t low, high;
};

// One box, as one piece order sees it.
struct Puzzle {
    const PieceOrder *piece_order;
    Size box;
};

class Profile {
  public:
    Profile() = default;
    // Check the arena before using it.
    Profile(size_t most_pieces, Arena &arena);

    void clear(Size box);
    void copy_from(const Profile &other);

    // The pieces before this one have a range.
    size_t entered() const { return entered_; }
    Range range(size_t piece) const { return ranges_[piece]; }
    bool is_turned(size_t piece) const { return has(turned_, piece); }
    // Those with more than one place.
    Mask loose() const { return loose_; }
    Rect core(size_t piece, const Puzzle &puzzle) const;
    size_t segment_count() const { return count_; }

    // The first unbroken range of places from `x` on where the next piece has room; empty if there is none.
    Range next_room(int32_t x, bool turned, const Puzzle &puzzle) const;

    // These draw the consequences, and return false if the pieces can then no longer fit. The first range
    // must be part of one that next_room gave.
    bool enter(Range range, bool turned, const Puzzle &puzzle);
    bool confine(size_t piece, Range range, const Puzzle &puzzle);

  private:
    // Equal columns, up to the next segment. The last segment only marks the wall.
    struct Segment {
        int32_t x;
        int32_t room;
        Mask fringes;
    };

    size_t split_at(int32_t x, size_t from);
    bool narrow(size_t piece, Range range, const Puzzle &puzzle);
    bool settle(const Puzzle &puzzle);
    bool find_cut(const Puzzle &puzzle, size_t &piece, Range &range) const;
    Amounts most_in(const Segment &segment, const PieceOrder &piece_order) const;
    bool has_enough_room(const PieceOrder &piece_order) const;

    std::span<Range> ranges_;
    std::span<Segment> segments_;
    size_t count_ = 0;
    size_t entered_ = 0;
    Mask turned_ = 0;
    Mask loose_ = 0;
};

} // namespace snug::detail::exact
