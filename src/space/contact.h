// An item goes to the corner of a small free rectangle where it has the longest contact with neighbours, and
// a newer neighbour counts for more. Items of one age then lie together, and leave one large hole.
#pragma once

#include "space/maximal_rects.h"

#include <optional>

namespace snug::detail {

// When each box came, by the area that had come before it.
class Ages {
  public:
    explicit Ages(const snug_allocator &allocator) : stamps_(allocator) {}

    [[nodiscard]] bool reserve(size_t id_end) { return stamps_.grow_to(id_end); }
    size_t id_capacity() const { return stamps_.size(); }
    void set_texture_area(int64_t area) {
        time_per_pixel_ = (kTicksPerTexture << 32) / uint64_t(area + 1);
        time_ = uint64_t{now()} << 32;
    }

    void add(uint32_t id, Size size) {
        stamps_[id] = now();
        time_ += uint64_t(area(size)) * time_per_pixel_;
    }
    void swap_boxes(uint32_t a, uint32_t b) { std::swap(stamps_[a], stamps_[b]); }
    uint32_t ticks_since(uint32_t id) const { return (now() - stamps_[id]) & 0xffffff; }

  private:
    static constexpr uint64_t kTicksPerTexture = 4096;

    uint32_t now() const { return uint32_t(time_ >> 32); }

    Buffer<uint32_t> stamps_;
    uint64_t time_ = 0, time_per_pixel_ = 0; // in 2^-32 ticks
};

// It compares so many free rectangles, up to kMaxChoices.
constexpr size_t kMaxChoices = 8;
std::optional<Place> find_by_contact(Size size, size_t choices, MaximalRects &free, const BoxTree &taken,
                                     const Ages &ages);

} // namespace snug::detail
