// A fill in progress: the skyline of the region being filled, and the items that are left. It is one flat
// block of memory, so that a beam search can copy it cheaply.
#pragma once

#include "pack/fill/free_space.h"
#include "pack/fill/shape_index.h"

#include <bit>
#include <cstring>

namespace snug::detail {

constexpr int32_t kWall = INT32_MAX / 2; // the floor of the two segments that enclose a skyline

struct Gap {
    uint32_t segment;
    int32_t floor;
};

struct Move {
    uint32_t segment;
    ShapeId shape;
    bool at_right;
};

class FillState {
  public:
    // Where the arrays of a block begin. All states of one fill share it.
    struct Plan {
        Plan(const ShapeIndex &of_index, const FreeSpace &of_space);

        const ShapeIndex &index;
        const FreeSpace &space;
        size_t counts, first_of_width, first_of_height, segments, bytes;
        int64_t slack; // the waste that still lets every item in; negative if they cannot all fit
    };

    struct Totals {
        int64_t waste;
        int64_t placed_area;
        int64_t reward;
        uint64_t placed_hash; // of which items are placed, in any order
        size_t items_left;
        uint32_t region; // a hole's number; one past the last hole for the open skyline
        uint32_t segment_count;
        uint32_t next_segment; // the one to fill
        int32_t lowest_floor;
        uint32_t narrowest_class, shortest_class;
        int32_t ceiling;
    };

    FillState(const Plan &plan, uint64_t *block)
        : plan_(plan), block_(reinterpret_cast<std::byte *>(block)) {}

    void start();
    void copy_from(const FillState &other) { std::memcpy(block_, other.block_, other.used_bytes()); }
    size_t used_bytes() const { return plan_.segments + (totals().segment_count + 2) * sizeof(Segment); }

    // Gives up gaps until the next one can take an item; false if none is left that can. What is given up
    // goes to `spill`, if there is one.
    bool settle(FreeSpace *spill);
    // The state must be settled again after it.
    void give_up_next_gap(FreeSpace *spill);
    // Puts `copies` side by side, and returns the first one's left edge.
    int32_t place(const Move &move, uint16_t copies);
    // Area that a settled state is sure to leave out. 0 where not all could fit anyway.
    int64_t certain_loss() const;
    // Passes on the space that is still free.
    void hand_over(FreeSpace &next) const;

    const ShapeIndex &index() const { return plan_.index; }
    Totals &totals() const { return *at<Totals>(0); }
    bool in_last_region() const { return totals().region == plan_.space.holes.size(); }
    uint64_t *alive() const { return at<uint64_t>(sizeof(Totals)); }
    bool is_alive(ShapeId shape) const { return (alive()[shape / 64] >> (shape % 64) & 1) != 0; }
    uint16_t *counts() const { return at<uint16_t>(plan_.counts); }
    uint16_t count_of(ShapeId shape) const { return counts()[index().shapes[shape].demand]; }
    ShapeId *first_of_width() const { return at<ShapeId>(plan_.first_of_width); }
    ShapeId *first_of_height() const { return at<ShapeId>(plan_.first_of_height); }
    // The real ones are 1 to segment_count.
    Segment *segments() const { return at<Segment>(plan_.segments); }

    Gap next_gap() const {
        const uint32_t next = totals().next_segment;
        return {next, segments()[next].floor};
    }
    int32_t width_of(const Gap &gap) const {
        return segments()[gap.segment + 1].x - segments()[gap.segment].x;
    }
    // The hardest shape that is left and in both masks.
    ShapeId first_in(const uint64_t *mask, const uint64_t *other_mask) const {
        const uint64_t *left = alive();
        for (size_t i = 0; i < index().words; ++i)
            if (const uint64_t word = left[i] & mask[i] & other_mask[i]; word != 0)
                return ShapeId(i * 64 + size_t(std::countr_zero(word)));
        return kNoShape;
    }

  private:
    template <class T> T *at(size_t offset) const { return reinterpret_cast<T *>(block_ + offset); }

    void enter_region(uint32_t region);
    void choose_gap();
    bool takes_an_item(const Gap &gap) const;
    void replace(const Gap &gap, std::span<const Segment> with);
    void take(ShapeId shape, uint16_t copies);

    const Plan &plan_;
    std::byte *block_;
};

} // namespace snug::detail
