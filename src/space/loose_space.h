// A texture's room for a cache, which frees a box for nearly every one that it takes. It knows the taken
// boxes exactly, but only the largest holes, at a fraction of what TightSpace costs. A hole that it has
// forgotten comes back when a box next to it is freed, and a WindowSearch finds any.
//
// When holes are worth more than time, it can be thorough for a while: then it forgets none, and places as
// TightSpace does. It starts from the holes that it knows, so the change takes no time.
#pragma once

#include "space/contact.h"
#include "space/hole_table.h"

namespace snug::detail {

class LooseSpace {
  public:
    explicit LooseSpace(const snug_allocator &allocator)
        : taken_(allocator), ages_(allocator), all_holes_(allocator) {}

    // Must succeed before anything else is called. Nothing changes if it fails.
    [[nodiscard]] bool grow(Size size, int32_t layers, size_t id_end);
    // Must succeed before each `occupy`, for ids below `id_end`.
    [[nodiscard]] bool reserve(size_t id_end) {
        return (id_end <= ages_.id_capacity() && taken_.has_spare_nodes()) || add_memory(id_end);
    }

    bool is_thorough() const { return is_thorough_; }
    // Without memory it stays as it is.
    void set_thorough(bool is_thorough) {
        if (is_thorough != is_thorough_) is_thorough ? become_thorough() : become_loose();
    }

    std::optional<Place> find(Size size) {
        wanted_ = size;
        narrowest_ = {std::min(narrowest_.w, size.w), std::min(narrowest_.h, size.h)};
        return is_thorough_ ? find_by_contact(size, kChoices, all_holes_, taken_, ages_) : holes_.find(size);
    }

    // It may overlap others.
    void occupy(uint32_t id, const Place &place);
    // Its room is forgotten unless `release` follows.
    Place remove(uint32_t id) {
        const Place place = taken_.place_of(id);
        taken_.erase(id);
        return place;
    }
    // The place must be clear. It joins the free room around it.
    void release(const Place &place);
    // Quicker, for a box that is about to be taken again in part.
    void release_as_it_is(const Place &place) { is_thorough_ ? release(place) : holes_.add(place); }
    // For a place that other boxes overlap.
    void release_rest(const Place &place);

    const BoxTree &taken() const { return taken_; }
    const HoleTable &holes() const { return holes_; }

  private:
    static constexpr size_t kChoices = 2;

    bool add_memory(size_t id_end);
    void cut_from(HoleTable &holes, const Place &place) const;
    void become_loose();
    void become_thorough();
    void reserve_holes();
    void learn(const Place &hole);

    HoleTable holes_;
    BoxTree taken_;
    Ages ages_;
    Size wanted_{};                        // by the last `find`
    Size narrowest_{INT32_MAX, INT32_MAX}; // the least width and the least height that were ever wanted
    bool is_thorough_ = false;
    MaximalRects all_holes_; // only while it is thorough
};

} // namespace snug::detail
