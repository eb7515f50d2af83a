// The atlas's life, and its calls on single items.
#include "atlas/atlas.h"

using namespace snug::detail;

namespace {

snug_atlas_item item_at(const Space &space, NodeId id) {
    const Node &node = space[id];
    return {handle_of(id, node), node.item_rect(), node.layer, node.rotated};
}

SNUG_ALWAYS_INLINE snug_handle add_as_given(snug_atlas *atlas, int32_t w, int32_t h, bool rotated,
                                            snug_rect *where) {
    Space &space = *atlas->space;
    const Size room = atlas->spacing.leaf_for({w, h});
    const NodeId free_leaf = space.find(room);
    if (free_leaf == kNoNode || !space.has_spare_nodes()) return 0;

    const uint32_t serial = atlas->next_serial();
    const NodeId id = space.take(free_leaf, room, serial);
    Node &node = space[id];
    node.item = {serial, uint16_t(w), uint16_t(h)};
    node.rotated = rotated;
    ++atlas->item_count;
    atlas->item_area += area(Size{w, h});
    if (where) *where = {node.x, node.y, w, h};
    return handle_of(id, node);
}

snug_handle add_either_way(snug_atlas *atlas, int32_t w, int32_t h, snug_rect *where) {
    for (const bool rotated : {false, true})
        if (const snug_handle handle = add_as_given(atlas, rotated ? h : w, rotated ? w : h, rotated, where))
            return handle;
    return 0;
}

} // namespace

snug_atlas_options snug_atlas_defaults(void) {
    snug_atlas_options options{};
    options.alignment = 1;
    options.layers = 1;
    return options;
}

snug_atlas *snug_atlas_create(int32_t w, int32_t h, const snug_atlas_options *options) {
    const snug_atlas_options chosen = options ? *options : snug_atlas_defaults();
    if (!is_texture_size({w, h}) || !Spacing{chosen.padding, chosen.alignment}.is_valid() ||
        chosen.layers < 1 || chosen.layers > SNUG_MAX_LAYERS || !is_valid(chosen.allocator))
        return nullptr;
    SpacePointer space = make_space(chosen.allocator);
    if (!space || !space->reserve(0)) return nullptr;
    auto *atlas = heap_new<snug_atlas>(chosen.allocator, chosen, std::move(space));
    if (!atlas) return nullptr;
    atlas->texture = {w, h};
    atlas->space->reset(atlas->spacing.room_in(atlas->texture), chosen.layers);
    return atlas;
}

void snug_atlas_destroy(snug_atlas *atlas) {
    if (atlas) heap_delete(atlas->allocator(), atlas);
}

snug_status snug_atlas_reserve(snug_atlas *atlas, size_t item_count) {
    return atlas->space->reserve(item_count) ? SNUG_OK : SNUG_ERROR_OUT_OF_MEMORY;
}

snug_handle snug_atlas_add(snug_atlas *atlas, int32_t w, int32_t h, snug_rect *where) {
    if (!is_item_size({w, h})) return 0;
    return atlas->may_rotate ? add_either_way(atlas, w, h, where) : add_as_given(atlas, w, h, false, where);
}

bool snug_atlas_remove(snug_atlas *atlas, snug_handle handle) {
    const NodeId id = atlas->node_of(handle);
    if (id == kNoNode) return false;
    --atlas->item_count;
    atlas->item_area -= area((*atlas->space)[id].item_rect());
    atlas->space->release(id);
    return true;
}

void snug_atlas_drop_plan(snug_atlas *atlas) {
    Plan &plan = atlas->plan;
    if (!plan.repacked)
        while (plan.move_count > 0) atlas->space->release(plan.destinations[--plan.move_count]);
    plan.repacked.reset();
    plan.move_count = 0;
    plan.is_pending = false;
}

void snug_atlas_reset(snug_atlas *atlas, int32_t w, int32_t h) {
    snug_atlas_drop_plan(atlas);
    atlas->texture = {std::clamp(w, 1, SNUG_MAX_TEXTURE_SIDE), std::clamp(h, 1, SNUG_MAX_TEXTURE_SIDE)};
    atlas->item_count = 0;
    atlas->item_area = 0;
    atlas->space->reset(atlas->spacing.room_in(atlas->texture), atlas->space->layers());
}

bool snug_atlas_get(const snug_atlas *atlas, snug_handle handle, snug_atlas_item *item) {
    const NodeId id = atlas->node_of(handle);
    if (id != kNoNode && item) *item = item_at(*atlas->space, id);
    return id != kNoNode;
}

bool snug_atlas_next(const snug_atlas *atlas, size_t *cursor, snug_atlas_item *item) {
    const Space &space = *atlas->space;
    while (*cursor < space.id_end()) {
        const auto id = NodeId((*cursor)++);
        if (!is_live_item(space[id])) continue;
        *item = item_at(space, id);
        return true;
    }
    return false;
}

snug_atlas_stats snug_atlas_get_stats(const snug_atlas *atlas) {
    const int32_t layers = atlas->space->layers();
    return {atlas->texture.w,
            atlas->texture.h,
            layers,
            atlas->item_count,
            atlas->item_area,
            double(atlas->item_area) / double(area(atlas->texture) * layers),
            {}};
}
