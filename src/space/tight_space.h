// A texture's room, known exactly: its maximal free rectangles, and the boxes that are taken.
#pragma once

#include "space/contact.h"

namespace snug::detail {

struct Tenant {
    uint32_t id;
    Place place;
};

// In the order of layers, rows and columns.
inline uint64_t position_of(const Place &place) {
    return uint64_t{place.layer} << 32 | uint64_t(place.box.top) << 16 | uint64_t(place.box.left);
}

class TightSpace {
  public:
    explicit TightSpace(const snug_allocator &allocator)
        : free_(allocator), taken_(allocator), ages_(allocator) {}

    // Empties it. Must succeed before anything else is called.
    [[nodiscard]] bool start(Size size, int32_t layers, size_t id_end);
    // Empties it, and needs no memory unless there are more layers than ever before.
    void reset(Size size, int32_t layers);
    // Must succeed before each `occupy`, for ids below `id_end`. Nothing else takes memory.
    [[nodiscard]] bool reserve(size_t id_end) {
        return (id_end <= ages_.id_capacity() && free_.has_spare() && taken_.has_spare_nodes()) ||
               add_memory(id_end);
    }

    std::optional<Place> find(Size size) { return find_by_contact(size, kMaxChoices, free_, taken_, ages_); }

    // It may overlap others.
    void occupy(uint32_t id, const Place &place);
    void vacate(uint32_t id, bool may_overlap = false);
    void swap_places(uint32_t a, uint32_t b) {
        taken_.swap_boxes(a, b);
        ages_.swap_boxes(a, b);
    }
    // Occupies many boxes of an empty space, which is quickest from the top down. Gives
    // SNUG_ERROR_CONTRADICTION if two overlap.
    snug_status occupy_all(std::span<Tenant> tenants);

    Place place_of(uint32_t id) const { return taken_.place_of(id); }
    const BoxTree &taken() const { return taken_; }
    MaximalRects &free_rects() { return free_; }

  private:
    bool add_memory(size_t id_end);

    MaximalRects free_;
    BoxTree taken_;
    Ages ages_;
};

} // namespace snug::detail
