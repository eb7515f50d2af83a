// The atlas's life, and its calls on single items.
#include "atlas/relayout.h"

using namespace snug::detail;

namespace {

// 0 if no item has that number.
SNUG_ALWAYS_INLINE uint32_t serial_in_tree(const Space &tree, uint32_t id) {
    return id < tree.id_end() && tree[id].kind == NodeKind::kItem ? tree[id].item.serial : 0;
}

uint32_t serial_of(const snug_atlas &atlas, uint32_t id) {
    if (!atlas.tight) return serial_in_tree(atlas.tree, id);
    return id < atlas.tight->items.id_end() ? atlas.tight->items[id].serial : 0;
}

bool has_serial(snug_handle handle, uint32_t serial) { return serial != 0 && handle >> 32 == serial; }

snug_atlas_item atlas_item_at(const snug_atlas &atlas, uint32_t id) {
    if (!atlas.tight) {
        const Node &node = atlas.tree[id];
        return {handle_of(id, node.item.serial), node.item_rect(), node.layer, node.rotated};
    }
    const TightItem &item = atlas.tight->items[id];
    const auto [box, layer] = atlas.tight->space.place_of(id);
    return {handle_of(id, item.serial), {box.left, box.top, item.w, item.h}, layer, item.rotated};
}

SNUG_ALWAYS_INLINE snug_handle add_to_tree(snug_atlas *atlas, int32_t w, int32_t h, bool rotated,
                                           snug_rect *where) {
    Space &space = atlas->tree;
    const Size room = atlas->spacing.room_for({w, h});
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
    return handle_of(id, serial);
}

snug_handle add_tightly(snug_atlas *atlas, int32_t w, int32_t h, bool rotated, snug_rect *where) {
    const std::optional<Place> place = atlas->tight->space.find(atlas->spacing.room_for({w, h}));
    const uint32_t id = place ? atlas->tight->add(*place, {0, 0, uint16_t(w), uint16_t(h), rotated}) : 0;
    if (id == 0) return 0;
    ++atlas->item_count;
    atlas->item_area += area(Size{w, h});
    if (where) *where = {place->box.left, place->box.top, w, h};
    return handle_of(id, atlas->tight->items[id].serial = atlas->next_serial());
}

snug_handle add_as_given(snug_atlas *atlas, int32_t w, int32_t h, bool rotated, snug_rect *where) {
    return atlas->tight ? add_tightly(atlas, w, h, rotated, where) : add_to_tree(atlas, w, h, rotated, where);
}

// Nothing beats rows for items that come in runs of one height, as thumbnails do. So even a tight atlas keeps
// its tree until the heights mix.
SNUG_NEVER_INLINE snug_handle add_in_any_way(snug_atlas *atlas, int32_t w, int32_t h, snug_rect *where) {
    constexpr int32_t kMaxTrust = 256;
    const int32_t trust = std::min(atlas->trust_in_rows + (h == atlas->last_height ? 1 : -2), kMaxTrust);
    if (atlas->wants_tight && trust < 0 && make_tight(*atlas) != SNUG_OK) return 0;
    snug_handle handle = add_as_given(atlas, w, h, false, where);
    if (handle == 0 && atlas->may_rotate) handle = add_as_given(atlas, h, w, true, where);
    if (handle == 0) return 0;
    atlas->trust_in_rows = std::max(trust, 0);
    atlas->last_height = h;
    return handle;
}

SNUG_NEVER_INLINE bool remove_tightly(snug_atlas *atlas, snug_handle handle) {
    const auto id = uint32_t(handle);
    if (!has_serial(handle, serial_of(*atlas, id))) return false;
    --atlas->item_count;
    atlas->item_area -= area(Size{atlas->tight->items[id].w, atlas->tight->items[id].h});
    atlas->tight->remove(id, atlas->plan.window != 0);
    return true;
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
    auto *atlas = heap_new<snug_atlas>(chosen.allocator, chosen, Size{w, h});
    if (!atlas || !atlas->tree.reserve(0)) return snug_atlas_destroy(atlas), nullptr;
    atlas->tree.reset(atlas->room(), atlas->layers);
    return atlas;
}

void snug_atlas_destroy(snug_atlas *atlas) {
    if (atlas) heap_delete(atlas->allocator(), atlas);
}

snug_status snug_atlas_reserve(snug_atlas *atlas, size_t item_count) {
    if (atlas->wants_tight && make_tight(*atlas) != SNUG_OK) return SNUG_ERROR_OUT_OF_MEMORY;
    const bool has_memory =
        atlas->tight ? atlas->tight->reserve(item_count) : atlas->tree.reserve(item_count);
    return has_memory ? SNUG_OK : SNUG_ERROR_OUT_OF_MEMORY;
}

snug_handle snug_atlas_add(snug_atlas *atlas, int32_t w, int32_t h, snug_rect *where) {
    if (!is_item_size({w, h})) return 0;
    return atlas->may_rotate || atlas->wants_tight || atlas->tight ? add_in_any_way(atlas, w, h, where)
                                                                   : add_to_tree(atlas, w, h, false, where);
}

bool snug_atlas_remove(snug_atlas *atlas, snug_handle handle) {
    if (atlas->tight) return remove_tightly(atlas, handle);
    Space &tree = atlas->tree;
    const auto id = NodeId(handle);
    if (!has_serial(handle, serial_in_tree(tree, id))) return false;
    --atlas->item_count;
    atlas->item_area -= area(tree[id].item_rect());
    tree.release(id);
    return true;
}

void snug_atlas_reset(snug_atlas *atlas, int32_t w, int32_t h) {
    snug_atlas_drop_plan(atlas);
    atlas->texture = {std::clamp(w, 1, SNUG_MAX_TEXTURE_SIDE), std::clamp(h, 1, SNUG_MAX_TEXTURE_SIDE)};
    atlas->item_count = 0;
    atlas->item_area = 0;
    if (!atlas->wants_tight || !atlas->tight) {
        atlas->tight.reset();
        atlas->tree.reset(atlas->room(), atlas->layers);
    } else {
        atlas->tight->items.clear();
        atlas->tight->space.reset(atlas->room(), atlas->layers);
    }
}

bool snug_atlas_get(const snug_atlas *atlas, snug_handle handle, snug_atlas_item *item) {
    const bool is_live = has_serial(handle, serial_of(*atlas, uint32_t(handle)));
    if (is_live && item) *item = atlas_item_at(*atlas, uint32_t(handle));
    return is_live;
}

bool snug_atlas_next(const snug_atlas *atlas, size_t *cursor, snug_atlas_item *item) {
    while (*cursor < (atlas->tight ? atlas->tight->items.id_end() : atlas->tree.id_end())) {
        const auto id = uint32_t((*cursor)++);
        if (serial_of(*atlas, id) == 0) continue;
        *item = atlas_item_at(*atlas, id);
        return true;
    }
    return false;
}

snug_atlas_stats snug_atlas_get_stats(const snug_atlas *atlas) {
    return {atlas->texture.w,
            atlas->texture.h,
            atlas->layers,
            atlas->item_count,
            atlas->item_area,
            double(atlas->item_area) / double(area(atlas->texture) * atlas->layers),
            {}};
}
