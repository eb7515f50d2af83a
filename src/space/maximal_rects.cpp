#include "space/maximal_rects.h"

namespace snug::detail {
namespace {

constexpr Size kNoRefusal{INT32_MAX, INT32_MAX};
constexpr int32_t kFar = 1 << 20;
constexpr size_t kMaxNeighbours = 128;

// Exact below 8, then 4 classes per doubling.
constexpr uint32_t side_class(int32_t side) {
    const auto shift = uint32_t(std::bit_width(uint32_t(side) | 4)) - 3;
    return 4 * shift + (uint32_t(side) >> shift);
}

// Of a fixed capacity, so that freeing needs no memory. Past it, boxes are left out.
template <size_t kCapacity> class BoxList {
  public:
    Box *begin() { return boxes_.data(); }
    Box *end() { return boxes_.data() + count_; }
    size_t size() const { return count_; }
    bool is_full() const { return count_ == kCapacity; }
    const Box &operator[](size_t i) const { return boxes_[i]; }

    void push_if(bool condition, const Box &box) {
        boxes_[count_] = box;
        count_ += size_t(condition & !is_full());
    }
    bool any_contains(const Box &box) const {
        bool found = false;
        for (size_t i = 0; i < count_; ++i) found |= boxes_[i].contains(box);
        return found;
    }
    // Keeps only those that no other contains.
    void add_maximal(const Box &box) {
        if (any_contains(box)) return;
        const size_t before = std::exchange(count_, 0);
        for (size_t i = 0; i < before; ++i) push_if(!box.contains(boxes_[i]), boxes_[i]);
        push_if(true, box);
    }

  private:
    std::array<Box, kCapacity + 1> boxes_;
    size_t count_ = 0;
};

} // namespace

void MaximalRects::reset_taken(Size texture, int32_t layers) {
    rects_.clear();
    tree_.reset(texture, layers);
    sums_ = {};
    heights_ = {};
    refused_ = kNoRefusal;
}

void MaximalRects::reset(Size texture, int32_t layers) {
    reset_taken(texture, layers);
    for (int32_t layer = layers; layer-- > 0 && area(texture) > 0;)
        add(Box::at(0, 0, texture), uint8_t(layer));
}

uint32_t MaximalRects::bin_for(Size size) {
    return (side_class(size.w) + side_class(size.h)) * kClasses + side_class(size.h);
}

inline void MaximalRects::link(uint32_t id, uint32_t bin) {
    const uint32_t sum = bin / kClasses, height = bin % kClasses;
    FreeRect &rect = rects_[id];
    rect.next = (heights_[sum] >> height & 1) != 0 ? firsts_[bin] : 0;
    rect.previous = 0;
    rect.bin = uint16_t(bin);
    rects_[rect.next].previous = firsts_[bin] = id;
    heights_[sum] |= uint64_t{1} << height;
    sums_[sum / 64] |= uint64_t{1} << sum % 64;
}

inline void MaximalRects::unlink(uint32_t id) {
    const FreeRect rect = rects_[id];
    const uint32_t sum = rect.bin / kClasses;
    rects_[rect.next].previous = rect.previous;
    *(rect.previous != 0 ? &rects_[rect.previous].next : &firsts_[rect.bin]) = rect.next;
    heights_[sum] ^= uint64_t{(rect.previous | rect.next) == 0} << rect.bin % kClasses;
    sums_[sum / 64] ^= uint64_t{heights_[sum] == 0} << sum % 64;
}

void MaximalRects::add(const Box &box, uint8_t layer) {
    if (!rects_.has_spare(1) || !tree_.has_spare_nodes()) return;
    const Size size = box.size();
    if (fits(refused_, size)) refused_ = kNoRefusal;
    const uint32_t id = rects_.take();
    rects_[id] = {0, 0, uint16_t(size.w), uint16_t(size.h), 0};
    link(id, bin_for(size));
    tree_.insert(id, {box, layer});
}

void MaximalRects::drop(uint32_t id) {
    unlink(id);
    rects_.give_back(id);
    tree_.erase(id);
}

void MaximalRects::hide(uint32_t id) {
    unlink(id);
    link(id, kHiddenBin);
}

void MaximalRects::show_all() {
    refused_ = kNoRefusal;
    while (heights_[kHiddenBin] != 0) {
        const uint32_t id = firsts_[kHiddenBin];
        unlink(id);
        link(id, bin_for({rects_[id].w, rects_[id].h}));
    }
}

// A piece on one side of the box can lie only within another piece on that side, or a rectangle that touches
// it.
void MaximalRects::take(const Place &place) {
    const Box &box = place.box;
    for (bool may_have_more = true; may_have_more;) {
        BoxList<kMaxNeighbours> met, touching;
        std::array<uint32_t, kMaxNeighbours + 1> ids;
        tree_.for_each_in({box.grown(1), place.layer}, [&](uint32_t id, const Box &free) {
            const bool is_met = free.overlaps(box);
            ids[met.size()] = id;
            met.push_if(is_met, free);
            touching.push_if(!is_met, free);
            return !met.is_full();
        });
        may_have_more = met.is_full();
        for (size_t i = 0; i < met.size(); ++i) drop(ids[i]);
        for (const Box &side : {Box{-kFar, -kFar, box.left, kFar}, Box{box.right, -kFar, kFar, kFar},
                                Box{-kFar, -kFar, kFar, box.top}, Box{-kFar, box.bottom, kFar, kFar}}) {
            BoxList<kMaxNeighbours> all, pieces;
            for (const Box &free : met)
                all.push_if(!intersection(free, side).is_empty(), intersection(free, side));
            for (const Box &piece : all) pieces.add_maximal(piece);
            for (const Box &piece : pieces)
                if (!touching.any_contains(piece)) add(piece, place.layer);
        }
    }
}

void MaximalRects::release(const Place &place) {
    const Box &box = place.box;
    // For each side, what a new rectangle must keep within. The first choice is not to reach out there.
    std::array<BoxList<kMaxNeighbours / 2>, 4> sides;
    sides[0].push_if(true, {box.left, -kFar, kFar, kFar});
    sides[1].push_if(true, {-kFar, -kFar, box.right, kFar});
    sides[2].push_if(true, {-kFar, box.top, kFar, kFar});
    sides[3].push_if(true, {-kFar, -kFar, kFar, box.bottom});
    BoxList<2 * kMaxNeighbours> touching;
    std::array<uint32_t, 2 * kMaxNeighbours + 1> ids;
    tree_.for_each_in({box.grown(1), place.layer}, [&](uint32_t id, const Box &free) {
        const bool is_left = free.right == box.left, is_right = free.left == box.right;
        const bool is_above = free.bottom == box.top, is_below = free.top == box.bottom;
        const bool shares_side = (is_left | is_right) != (is_above | is_below);
        const Box reach{is_right ? -kFar : free.left, is_below ? -kFar : free.top,
                        is_left ? kFar : free.right, is_above ? kFar : free.bottom};
        sides[size_t(is_right) | size_t(is_above | is_below) << 1 | size_t(is_below)].push_if(shares_side,
                                                                                              reach);
        ids[touching.size()] = id;
        touching.push_if(shares_side, free);
        return true;
    });

    BoxList<2 * kMaxNeighbours> across, down, made;
    for (const Box &left : sides[0])
        for (const Box &right : sides[1])
            across.push_if(!intersection(left, right).is_empty(), intersection(left, right));
    for (const Box &above : sides[2])
        for (const Box &below : sides[3])
            down.push_if(!intersection(above, below).is_empty(), intersection(above, below));
    for (const Box &a : across) {
        BoxList<2 * kMaxNeighbours> useful;
        for (const Box &b : down) {
            // A rectangle that was chosen but is not reached into only narrows the result.
            const Box both = intersection(a, b);
            const bool reaches_all = ((a.left < box.left) == (both.left < box.left)) &
                                     ((a.right > box.right) == (both.right > box.right)) &
                                     ((b.top < box.top) == (both.top < box.top)) &
                                     ((b.bottom > box.bottom) == (both.bottom > box.bottom));
            useful.push_if((int(reaches_all) & int(!both.is_empty()) & int(both.overlaps(box))) != 0, both);
        }
        for (const Box &both : useful) made.add_maximal(both);
    }
    for (size_t i = 0; i < touching.size(); ++i)
        if (made.any_contains(touching[i])) drop(ids[i]);
    for (const Box &free : made) add(free, place.layer);
}

void MaximalRects::release_around(const Place &place, const BoxTree &boxes) {
    bool is_covered = false;
    boxes.for_each_in(
        place, [&](uint32_t /*id*/, const Box &other) { return !(is_covered = other.contains(place.box)); });
    if (is_covered) return;
    release(place);
    boxes.for_each_in(place, [&](uint32_t /*id*/, const Box &other) {
        take({intersection(other, place.box), place.layer});
        return true;
    });
}

size_t MaximalRects::find(Size size, std::span<uint32_t> found) {
    constexpr int kMaxLooks = 32; // which keeps the time constant, though a later one might hold the item
    if (fits(refused_, size) || std::max(size.w, size.h) > UINT16_MAX) return 0;
    const uint32_t least_width = side_class(size.w), least_height = side_class(size.h);
    size_t count = 0;
    bool saw_all = true;
    for (uint32_t word = (least_width + least_height) / 64, from = (least_width + least_height) % 64;
         word < 2; ++word, from = 0)
        for (uint64_t sums = sums_[word] >> from << from; sums != 0; sums &= sums - 1) {
            const uint32_t sum = 64 * word + uint32_t(std::countr_zero(sums));
            const uint64_t low_enough = ~uint64_t{0} >> (63 - std::min(sum - least_width, 63U));
            for (uint64_t heights = (heights_[sum] & low_enough) >> least_height << least_height;
                 heights != 0; heights &= heights - 1) {
                uint32_t id = firsts_[sum * kClasses + uint32_t(std::countr_zero(heights))];
                for (int looks = 0; id != 0 && looks < kMaxLooks; id = rects_[id].next, ++looks) {
                    if (!fits(size, {rects_[id].w, rects_[id].h})) continue;
                    found[count++] = id;
                    if (count == found.size()) return count;
                }
                saw_all &= id == 0;
            }
        }
    if (count == 0 && saw_all) refused_ = size;
    return count;
}

} // namespace snug::detail
