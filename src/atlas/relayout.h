// Builds an atlas's items anew, beside the old ones, so that a failure changes nothing.
#pragma once

#include "atlas/atlas.h"

namespace snug::detail {

struct Dimensions {
    Size texture;
    int32_t layers;

    // One step. False, and unchanged, if it may grow no further.
    bool grow(const snug_repack_options &limits);
};

class Relayout {
  public:
    explicit Relayout(const snug_atlas &atlas)
        : atlas_(atlas), items_(atlas.allocator()), result_(nullptr, {atlas.allocator()}) {}

    [[nodiscard]] bool reserve(size_t count) { return items_.grow_to(count); }
    // Its handle gives its number and its serial.
    void add(const snug_atlas_item &item) { items_[count_++] = item; }
    [[nodiscard]] bool add_live_items();
    std::span<snug_atlas_item> items() { return items_.span().first(count_); }
    Place place_of(const snug_atlas_item &item) const;

    // `spare` is a place that the next add of its size must find.
    snug_status build(Dimensions shape, const std::optional<Place> &spare = {});
    Owned<TightItems> &result() { return result_; }

  private:
    const snug_atlas &atlas_;
    Buffer<snug_atlas_item> items_;
    size_t count_ = 0;
    Owned<TightItems> result_;
};

// Moves the items from the tree, if they are there.
snug_status make_tight(snug_atlas &atlas);

// Both make a plan for a new texture, in which an add of `options.room_for` succeeds; or give
// SNUG_ERROR_NO_ROOM.
snug_status plan_growth(snug_atlas &atlas, Dimensions least, const snug_repack_options &options);
snug_status plan_repack(snug_atlas &atlas, Dimensions least, const snug_repack_options &options);

} // namespace snug::detail
