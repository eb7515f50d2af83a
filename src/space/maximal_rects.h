// The free space of a texture as its maximal rectangles: all that are free and cannot grow (Jylänki, "A
// Thousand Ways to Pack the Bin", 2010). So an item fits somewhere exactly if it fits one of them.
//
// Taking a box splits the rectangles that it meets. Freeing one is as local: each new rectangle reaches out
// of the box on each side either not at all, or within one old rectangle that touches that side.
#pragma once

#include "space/box_tree.h"

namespace snug::detail {

class MaximalRects {
  public:
    explicit MaximalRects(const snug_allocator &allocator) : rects_(allocator), tree_(allocator) {}

    // Only this takes memory. A rectangle for which there is none is forgotten, which can lose room but never
    // gives out the same room twice.
    [[nodiscard]] bool reserve(size_t count) {
        return rects_.reserve(std::max(count, rects_.count() + kSpareRects)) &&
               tree_.reserve(rects_.capacity());
    }
    // Enough for one more `take`, but in the strangest layouts.
    bool has_spare() const { return rects_.has_spare(kSpareRects) && tree_.has_spare_nodes(2); }
    // All free. Needs `reserve` to have succeeded once.
    void reset(Size texture, int32_t layers);
    void reset_taken(Size texture, int32_t layers);
    // The new room is taken.
    void grow(Size texture, int32_t layers) { tree_.grow(texture, layers); }

    // It may be taken already, in part.
    void take(const Place &place);
    // It must be wholly taken.
    void release(const Place &place);
    // The same, but for the parts that these boxes cover.
    void release_around(const Place &place, const BoxTree &boxes);

    // Some that hold `size`, roughly from the smallest up. Returns how many.
    size_t find(Size size, std::span<uint32_t> found);
    Place place_of(uint32_t id) const { return tree_.place_of(id); }
    // From `find`, until `show_all`.
    void hide(uint32_t id);
    void show_all();

  private:
    static constexpr uint32_t kClasses = 64; // of a side
    static constexpr size_t kSpareRects = size_t{2} * SNUG_MAX_LAYERS;
    static constexpr uint32_t kHiddenBin = 0; // no rectangle is that small

    // In a doubly linked list for its bin.
    struct FreeRect {
        uint32_t next, previous;
        uint16_t w, h;
        uint16_t bin;
    };

    void add(const Box &box, uint8_t layer);
    void drop(uint32_t id);
    void link(uint32_t id, uint32_t bin);
    void unlink(uint32_t id);
    static uint32_t bin_for(Size size);

    IdPool<FreeRect> rects_;
    BoxTree tree_;
    // A bin is the sum of a width's and a height's class, times kClasses, plus the height's. Classes grow
    // with the logarithm, so bins with one sum hold about one area. Bit masks tell which are in use.
    std::array<uint64_t, 2> sums_{};
    std::array<uint64_t, size_t{2} * kClasses> heights_{};
    std::array<uint32_t, size_t{2} * kClasses * kClasses> firsts_; // valid only under a set bit
    Size refused_{};                                               // no rectangle holds it
};

} // namespace snug::detail
