// A texture's room, known exactly: its maximal free rectangles, and the boxes that are taken.
//
// An item goes to the corner of a small free rectangle where it has the longest contact with neighbours, and
// a newer neighbour counts for more. Items of one age then lie together, and leave one large hole.
#pragma once

#include "space/maximal_rects.h"

#include <optional>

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
        : free_(allocator), taken_(allocator), stamps_(allocator) {}

    // Empties it. Must succeed before anything else is called.
    [[nodiscard]] bool start(Size size, int32_t layers, size_t id_end);
    // Empties it, and needs no memory unless there are more layers than ever before.
    void reset(Size size, int32_t layers);
    // Must succeed before each `occupy`, for ids below `id_end`. Nothing else takes memory.
    [[nodiscard]] bool reserve(size_t id_end) {
        return (id_end <= stamps_.size() && free_.has_spare() && taken_.has_spare_nodes()) ||
               add_memory(id_end);
    }

    // It compares so many free rectangles, up to kMostChoices.
    static constexpr size_t kMostChoices = 8;
    std::optional<Place> find(Size size, size_t choices);

    // It may overlap others.
    void occupy(uint32_t id, const Place &place);
    void vacate(uint32_t id, bool may_overlap = false);
    void swap_places(uint32_t a, uint32_t b) {
        taken_.swap_boxes(a, b);
        std::swap(stamps_[a], stamps_[b]);
    }
    // Occupies many boxes of an empty space, which is quickest from the top down. Gives
    // SNUG_ERROR_CONTRADICTION if two overlap and may not.
    snug_status occupy_all(std::span<Tenant> tenants, bool may_overlap = false);

    Place place_of(uint32_t id) const { return {taken_.box_of(id), uint8_t(stamps_[id].layer)}; }
    template <class Visit> void for_each_in(const Place &place, Visit visit) const {
        taken_.for_each_in(place, visit);
    }
    Size size() const { return size_; }
    int32_t layers() const { return layers_; }
    MaximalRects &free_rects() { return free_; }

  private:
    struct Stamp {
        uint32_t time : 24; // when it came, by the area that had come before it
        uint32_t layer : 8;
    };
    struct Choice {
        int64_t score;
        Place place;
    };

    bool add_memory(size_t id_end);
    void try_corners(const Place &free, Size size, int64_t penalty, Choice &best) const;

    MaximalRects free_;
    BoxTree taken_;
    Buffer<Stamp> stamps_;
    Size size_{};
    int32_t layers_ = 0;
    uint32_t now_ = 0;
    uint64_t area_come_ = 0, area_per_tick_ = 1;
    std::array<uint32_t, SNUG_MAX_LAYERS> counts_{}; // of boxes in each layer
};

} // namespace snug::detail
