#pragma once

#include "atlas/space.h"
#include "atlas/spacing.h"

#include <memory>

namespace snug::detail {

// A space is some 70 KB and is replaced as a whole, so it lives on the heap.
struct SpaceDeleter {
    snug_allocator allocator;
    void operator()(Space *space) const { heap_delete(allocator, space); }
};
using SpacePointer = std::unique_ptr<Space, SpaceDeleter>;

inline SpacePointer make_space(const snug_allocator &allocator) {
    return {heap_new<Space>(allocator, allocator), {allocator}};
}

// A handle is a node's number and the serial number of the add that made it, which no other item has had in
// four billion adds.
inline snug_handle handle_of(NodeId id, const Node &node) { return uint64_t{node.item.serial} << 32 | id; }
inline bool is_live_item(const Node &node) { return node.kind == NodeKind::kItem && node.item.serial != 0; }

struct Plan {
    explicit Plan(const snug_allocator &allocator)
        : moves(allocator), destinations(allocator), repacked(nullptr, {allocator}) {}

    bool is_pending = false;
    Buffer<snug_move> moves;
    size_t move_count = 0;

    Buffer<NodeId> destinations; // of a defragmentation's moves: leaves that are held for them

    SpacePointer repacked; // a repack's result, and the state that it was made from
    Size texture{};
    uint32_t last_serial = 0;
};

} // namespace snug::detail

struct snug_atlas {
    snug_atlas(const snug_atlas_options &options, snug::detail::SpacePointer with_space)
        : space(std::move(with_space)), spacing{options.padding, options.alignment},
          may_rotate(options.rotate), plan(options.allocator) {}

    const snug_allocator &allocator() const { return plan.moves.allocator(); }

    // kNoNode if the handle is stale or made up.
    snug::detail::NodeId node_of(snug_handle handle) const {
        const auto id = snug::detail::NodeId(handle);
        const bool is_valid =
            id < space->id_end() && is_live_item((*space)[id]) && handle_of(id, (*space)[id]) == handle;
        return is_valid ? id : snug::detail::kNoNode;
    }

    uint32_t next_serial() { return ++last_serial != 0 ? last_serial : ++last_serial; }

    snug::detail::SpacePointer space;
    snug::detail::Spacing spacing;
    bool may_rotate;
    uint32_t last_serial = 0;
    size_t item_count = 0;
    int64_t item_area = 0;
    snug_size texture{};
    snug::detail::Plan plan;
};
