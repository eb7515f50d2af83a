#include "space/loose_space.h"

namespace snug::detail {

bool LooseSpace::grow(Size size, int32_t layers, size_t id_end) {
    const Size old_size = taken_.size();
    const int32_t old_layers = taken_.layers();
    if (!add_memory(id_end)) return false;
    taken_.grow(size, layers);
    all_holes_.grow(size, layers);
    ages_.set_texture_area(area(size) * layers);
    wanted_ = size;
    for (int32_t layer = 0; layer < layers; ++layer) {
        const Size old = layer < old_layers ? old_size : Size{};
        for (const Box &strip : {Box{old.w, 0, size.w, size.h}, Box{0, old.h, size.w, size.h}})
            if (!strip.is_empty()) release({strip, uint8_t(layer)});
    }
    return true;
}

bool LooseSpace::add_memory(size_t id_end) {
    const size_t ids =
        id_end <= ages_.id_capacity() ? ages_.id_capacity() : std::max(id_end, 2 * ages_.id_capacity());
    return taken_.reserve(ids) && ages_.reserve(ids);
}

void LooseSpace::become_thorough() {
    if (!all_holes_.reserve(0)) return;
    is_thorough_ = true;
    all_holes_.reset_taken(taken_.size(), taken_.layers());
    holes_.for_each([&](const Place &hole) { learn(hole); });
}

// The largest holes may all be cuts of one region, and would crowd the rest of it out of the table.
void LooseSpace::become_loose() {
    is_thorough_ = false;
    HoleTable overlapping = std::exchange(holes_, {});
    for (size_t i = 0; i < HoleTable::kSlots / 2; ++i)
        overlapping.for_each_nearly_holding(taken_.size(), 1, [&](const Place &largest) {
            holes_.add(largest);
            cut_from(overlapping, largest);
        });
}

// Without memory, some are forgotten.
void LooseSpace::reserve_holes() {
    if (!all_holes_.has_spare()) static_cast<void>(all_holes_.reserve(0));
}

void LooseSpace::learn(const Place &hole) {
    reserve_holes();
    all_holes_.take(hole);
    all_holes_.release(hole);
}

// A large hole is cut into a row and the rest, which do not overlap. As maximal rectangles, its pieces would
// soon fill the table.
void LooseSpace::cut_from(HoleTable &holes, const Place &place) const {
    constexpr int64_t kLarge = 16; // times the box
    const Box &box = place.box;
    std::array<Box, 4 * HoleTable::kSlots + 1> pieces;
    size_t count = 0;
    const auto keep_if = [&](bool is_wide_enough, const Box &piece) {
        pieces[count] = piece;
        count += size_t(is_wide_enough);
    };
    holes.remove_overlapping(place, [&](const Box &hole) {
        const bool is_large =
            !is_thorough_ & (area(hole.size()) > kLarge * area(box.size())) & (hole.top == box.top);
        const bool is_row = hole.bottom - box.bottom < box.size().h;
        const int32_t row_bottom = (is_large & !is_row) ? box.bottom : hole.bottom;
        const int32_t below_right = (is_large & is_row) ? box.right : hole.right;
        keep_if(box.left - hole.left >= narrowest_.w, {hole.left, hole.top, box.left, hole.bottom});
        keep_if(hole.right - box.right >= narrowest_.w, {box.right, hole.top, hole.right, row_bottom});
        keep_if(box.top - hole.top >= narrowest_.h, {hole.left, hole.top, hole.right, box.top});
        keep_if(hole.bottom - box.bottom >= narrowest_.h, {hole.left, box.bottom, below_right, hole.bottom});
    });
    for (size_t i = 0; i < count; ++i) holes.add({pieces[i], place.layer});
}

void LooseSpace::occupy(uint32_t id, const Place &place) {
    cut_from(holes_, place);
    taken_.insert(id, place);
    ages_.add(id, place.box.size());
    if (!is_thorough_) return;
    reserve_holes();
    all_holes_.take(place);
}

void LooseSpace::release(const Place &place) {
    const Size size = place.box.size();
    const Size reach = taken_.is_empty(place.layer)
                           ? taken_.size()
                           : Size{std::max(size.w, wanted_.w), std::max(size.h, wanted_.h)};
    const Place hole = taken_.widened(place, reach);
    holes_.remove_within(hole);
    holes_.add(hole);
    if (is_thorough_) learn(hole);
}

void LooseSpace::release_rest(const Place &place) {
    if (!is_thorough_) return;
    reserve_holes();
    all_holes_.take(place);
    all_holes_.release_around(place, taken_);
}

} // namespace snug::detail
