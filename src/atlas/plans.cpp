// Defragmenting, and the end of any plan.
#include "atlas/atlas.h"
#include "base/sort.h"

using namespace snug::detail;

namespace {

uint64_t position_of(const Node &node) {
    return uint64_t{node.layer} << 32 | uint64_t{node.y} << 16 | node.x;
}

// Goes from the far end of the atlas towards the origin, hiding the free leaves that it has passed. So every
// move brings an item nearer the origin, which is why repeated plans come to an end.
void choose_moves(snug_atlas &atlas, std::span<const Keyed> items, int64_t pixels_left,
                  List<NodeId> &hidden) {
    Space &space = *atlas.space;
    Plan &plan = atlas.plan;
    for (const Keyed &entry : items) {
        const Node node = space[entry.index];
        if (area(node.item_rect()) > pixels_left) continue;
        const Size room = atlas.spacing.leaf_for({node.item.w, node.item.h});
        NodeId free_leaf = space.find(room);
        for (; free_leaf != kNoNode && position_of(space[free_leaf]) > entry.key;
             free_leaf = space.find(room)) {
            space.hide(free_leaf);
            hidden.push(free_leaf);
        }
        if (free_leaf == kNoNode) continue;
        if (!space.has_spare_nodes()) return;
        const NodeId destination = space.take(free_leaf, room, atlas.next_serial());
        Node &to = space[destination];
        to.item = {0, node.item.w, node.item.h};
        plan.destinations[plan.move_count] = destination;
        plan.moves[plan.move_count++] = {handle_of(entry.index, node), node.item_rect(), to.item_rect(),
                                         node.layer, to.layer};
        pixels_left -= area(node.item_rect());
    }
}

} // namespace

snug_status snug_atlas_plan_defragment(snug_atlas *atlas, int64_t max_pixels, snug_plan *plan) {
    if (!plan || max_pixels < 0) return SNUG_ERROR_INVALID_ARGUMENT;
    Space &space = *atlas->space;
    Memory memory(atlas->allocator());
    Arena arena(memory);
    // All memory is taken before the last plan is dropped, the sort's too.
    Buffer<snug_move> moves(atlas->allocator());
    Buffer<NodeId> destinations(atlas->allocator());
    List<Keyed> items(arena, atlas->item_count);
    List<NodeId> hidden(arena, space.id_end() + Space::kNodesPerTake * atlas->item_count);
    if (arena.failed() || !moves.grow_to(atlas->item_count) || !destinations.grow_to(atlas->item_count))
        return SNUG_ERROR_OUT_OF_MEMORY;
    for (NodeId id = 1; id < space.id_end(); ++id)
        if (is_live_item(space[id])) items.push({position_of(space[id]), id});
    sort_falling(items.span(), arena);
    if (arena.failed()) return SNUG_ERROR_OUT_OF_MEMORY;

    snug_atlas_drop_plan(atlas);
    Plan &pending = atlas->plan;
    pending.is_pending = true;
    pending.moves = std::move(moves);
    pending.destinations = std::move(destinations);
    choose_moves(*atlas, items.span(), max_pixels, hidden);
    for (const NodeId leaf : hidden) space.show(leaf);
    *plan = {pending.moves.span().data(), pending.move_count, atlas->texture.w, atlas->texture.h,
             space.layers()};
    return SNUG_OK;
}

snug_status snug_atlas_commit(snug_atlas *atlas) {
    Plan &plan = atlas->plan;
    if (!plan.is_pending) return SNUG_ERROR_NO_PLAN;
    if (plan.repacked) {
        // A repack has one move per item.
        if (plan.last_serial != atlas->last_serial || plan.move_count != atlas->item_count)
            return SNUG_ERROR_NO_PLAN;
        std::swap(atlas->space, plan.repacked);
        atlas->texture = plan.texture;
    } else {
        for (size_t i = 0; i < plan.move_count; ++i)
            if (const NodeId item = atlas->node_of(plan.moves[i].handle))
                atlas->space->swap_places(item, plan.destinations[i]);
    }
    // What the plan holds is now the old places.
    snug_atlas_drop_plan(atlas);
    return SNUG_OK;
}
