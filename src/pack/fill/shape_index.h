// The items that a gap filler chooses from, ranked by how hard they are to place, and indexed so that "the
// first one that is no wider than this and exactly as tall as that" is a few words of bit masks.
#pragma once

#include "pack/problem/model.h"

namespace snug::detail {

// How a filler weighs its choices. Costs and rewards are in pixels of waste.
struct FillWeights {
    // An item's hardness is a weighted mean of its height, its width, and its area over a typical side.
    uint8_t by_height = 0;
    uint8_t by_width = 0;
    uint8_t by_area = 0;
    uint8_t noise = 0;            // hardness varies at random by this many 256ths
    uint16_t urgency = 0;         // the reward for placing an item, in 16ths of its hardness
    uint16_t flatness = 0;        // the cost of a step in the skyline, in 16ths of an item's side
    bool whole_rows = true;       // a greedy fill looks for exact rows; see RowSum
    bool narrowest_first = false; // the next gap is the narrowest valley, not the lowest
    uint64_t seed = 0;
};

// Part of a pool's kind.
struct Demand {
    uint32_t kind;
    uint16_t count;
};

using ShapeId = uint16_t;
constexpr ShapeId kNoShape = UINT16_MAX;
constexpr size_t kMaxDemands = 4096; // in one index, which bounds the length of its masks

// A kind in one orientation.
struct Shape {
    Size size;
    int64_t reward;
    uint16_t demand;
    ShapeId twin; // the other orientation, or itself
    bool turned;
};

// The shapes by one of their sides. A class is one length that occurs; class 0 is below them all.
class Axis {
  public:
    bool build(std::span<const Shape> shapes, int32_t Size::*side, size_t words, Arena &arena);

    // The longest class that is not above `length`.
    uint32_t class_within(int32_t length) const {
        if (length >= longest_) return uint32_t(class_count() - 1);
        uint32_t found = lookup_[size_t(length >> lookup_shift_)];
        if (lookup_shift_ != 0)
            while (lengths_[found + 1] <= length) ++found;
        return found;
    }

    size_t class_count() const { return lengths_.size(); }
    int32_t length(uint32_t of_class) const { return lengths_[of_class]; }
    uint32_t class_of(ShapeId shape) const { return classes_[shape]; }
    // The shapes of this class and all shorter ones.
    const uint64_t *up_to(uint32_t of_class) const { return masks_.data() + of_class * words_; }
    std::span<const ShapeId> firsts() const { return firsts_; }
    ShapeId next(ShapeId shape) const { return nexts_[shape]; }

  private:
    void build_lookup(Arena &arena);

    std::span<int32_t> lengths_;
    std::span<uint16_t> classes_;
    std::span<uint16_t> lookup_;
    std::span<uint64_t> masks_;
    std::span<ShapeId> firsts_;
    std::span<ShapeId> nexts_;
    size_t words_ = 0;
    int32_t longest_ = 0;
    int lookup_shift_ = 0;
};

struct ShapeIndex {
    // False if memory ran out.
    bool build(const Pool &pool, std::span<const Demand> from, bool is_transposed, const FillWeights &with,
               Arena &arena);

    FillWeights weights;
    std::span<const Demand> demands;
    std::span<Shape> shapes;   // hardest first
    std::span<uint64_t> lying; // the less tall orientation of each kind
    size_t words = 0;
    Axis widths;
    Axis heights;
};

// Orders kinds as a ShapeIndex would, leaving out the noise.
int64_t hardness(Size size, int32_t typical_side, const FillWeights &weights);

} // namespace snug::detail
