#include "space/tight_space.h"

namespace snug::detail {

bool TightSpace::start(Size size, int32_t layers, size_t id_end) {
    if (!add_memory(id_end)) return false;
    reset(size, layers);
    return true;
}

// Removing every other item of a dense layout leaves about two free rectangles for each that stays.
bool TightSpace::add_memory(size_t id_end) {
    const size_t ids =
        id_end <= ages_.id_capacity() ? ages_.id_capacity() : std::max(id_end, 2 * ages_.id_capacity());
    return free_.reserve(2 * ids) && taken_.reserve(ids) && ages_.reserve(ids);
}

void TightSpace::reset(Size size, int32_t layers) {
    ages_.set_texture_area(area(size) * layers);
    free_.reset(size, layers);
    taken_.reset(size, layers);
}

void TightSpace::occupy(uint32_t id, const Place &place) {
    free_.take(place);
    taken_.insert(id, place);
    ages_.add(id, place.box.size());
}

void TightSpace::vacate(uint32_t id, bool may_overlap) {
    const Place place = place_of(id);
    taken_.erase(id);
    // Rectangles may have been forgotten, so an empty layer is made whole outright.
    if (taken_.is_empty(place.layer)) {
        const Place whole{Box::at(0, 0, taken_.size()), place.layer};
        free_.take(whole);
        return free_.release(whole);
    }
    may_overlap ? free_.release_around(place, taken_) : free_.release(place);
}

snug_status TightSpace::occupy_all(std::span<Tenant> tenants) {
    std::ranges::sort(tenants, {},
                      [](const Tenant &tenant) { return std::pair(position_of(tenant.place), tenant.id); });
    for (const auto &[id, place] : tenants) {
        if (!reserve(size_t{id} + 1)) return SNUG_ERROR_OUT_OF_MEMORY;
        if (!taken_.is_clear(place)) return SNUG_ERROR_CONTRADICTION;
        occupy(id, place);
    }
    return SNUG_OK;
}

} // namespace snug::detail
