#pragma once

#include "atlas/space.h"
#include "atlas/tight_items.h"
#include "space/spacing.h"

namespace snug::detail {

// A handle is an item's number and the serial number of the add that made it, which no other item has had in
// four billion adds.
inline snug_handle handle_of(uint32_t id, uint32_t serial) { return uint64_t{serial} << 32 | id; }

struct Plan {
    explicit Plan(const snug_allocator &allocator)
        : moves(allocator), destinations(allocator), next(nullptr, {allocator}) {}

    bool is_pending = false;
    Buffer<snug_move> moves;
    size_t move_count = 0;

    // In place: the boxes that are held for the moves, and the one that they clear, if any.
    Buffer<uint32_t> destinations;
    uint32_t window = 0;

    // To a new texture: the result, and the state that it was made from.
    Owned<TightItems> next;
    Size texture{};
    uint32_t last_serial = 0;
    size_t item_count = 0;
};

} // namespace snug::detail

struct snug_atlas {
    snug_atlas(const snug_atlas_options &options, snug_size size)
        : tight(nullptr, {options.allocator}), spacing{options.padding, options.alignment},
          may_rotate(options.rotate), wants_tight(options.tight), texture(size), layers(options.layers),
          plan(options.allocator), tree(options.allocator) {}

    const snug_allocator &allocator() const { return plan.moves.allocator(); }
    uint32_t next_serial() { return ++last_serial != 0 ? last_serial : ++last_serial; }
    snug_size room() const { return spacing.room_in(texture); }

    // The items are in `tight` if there is one. Else they are in the tree.
    snug::detail::Owned<snug::detail::TightItems> tight;
    snug::detail::Spacing spacing;
    bool may_rotate, wants_tight;
    int32_t last_height = 0;
    int32_t trust_in_rows = 8; // rises with each add of the last one's height, and falls with any other
    uint32_t last_serial = 0;
    size_t item_count = 0;
    int64_t item_area = 0;
    snug_size texture;
    int32_t layers;
    snug::detail::Plan plan;
    snug::detail::Space tree;
};
