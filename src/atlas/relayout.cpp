// The calls that give an atlas a whole new space: grow, adopt and repack. Each builds it beside the old one,
// so a failure changes nothing.
#include "atlas/atlas.h"

namespace snug::detail {
namespace {

using Tenant = Space::Tenant;

// One call's scratch memory, and the space that it makes.
class Relayout {
  public:
    Relayout(const snug_atlas &atlas, size_t most_tenants)
        : atlas_(atlas), memory_(atlas.allocator()), arena_(memory_), tenants_(arena_, most_tenants) {}

    Arena &arena() { return arena_; }
    List<Tenant> &tenants() { return tenants_; }
    SpacePointer take_space() { return std::move(space_); }

    void add_live_items() {
        const Space &old = *atlas_.space;
        for (NodeId id = 1; id < old.id_end(); ++id)
            if (is_live_item(old[id])) tenants_.push({id, old[id]});
    }

    snug_status build(Size texture, int32_t layers) {
        NodeId id_end = 1;
        for (const Tenant &tenant : tenants_) id_end = std::max(id_end, tenant.id + 1);
        space_ = make_space(atlas_.allocator());
        if (!space_) return SNUG_ERROR_OUT_OF_MEMORY;
        return space_->rebuild(atlas_.spacing.room_in(texture), layers, tenants_.span(), id_end);
    }

  private:
    const snug_atlas &atlas_;
    Memory memory_;
    Arena arena_;
    List<Tenant> tenants_;
    SpacePointer space_;
};

void replace_space(snug_atlas &atlas, SpacePointer space, Size texture) {
    snug_atlas_drop_plan(&atlas);
    atlas.space = std::move(space);
    atlas.texture = texture;
}

snug_status check_placement(const snug_atlas &atlas, Size size, snug_placement at) {
    if (size.w < 0 || size.h < 0) return SNUG_ERROR_NEGATIVE_SIZE;
    if (!is_item_size(size)) return SNUG_ERROR_ITEM_TOO_LARGE;
    const int32_t alignment = atlas.spacing.alignment;
    const Size room = atlas.space->size();
    const Size leaf = atlas.spacing.leaf_for(flipped(size, at.rotated));
    const bool is_inside = at.page < atlas.space->layers() && at.x >= 0 && at.y >= 0 &&
                           at.x <= room.w - leaf.w && at.y <= room.h - leaf.h;
    return is_inside && at.x % alignment == 0 && at.y % alignment == 0 ? SNUG_OK : SNUG_ERROR_CONTRADICTION;
}

struct Dimensions {
    Size texture;
    int32_t layers;

    // False if it may grow no further.
    bool grow(const snug_repack_options &limits) {
        const bool can_widen = texture.w < limits.max_width;
        const bool can_deepen = texture.h < limits.max_height;
        if (can_widen && (texture.w <= texture.h || !can_deepen)) {
            texture.w = std::min(2 * texture.w, limits.max_width);
        } else if (can_deepen) {
            texture.h = std::min(2 * texture.h, limits.max_height);
        } else {
            return ++layers <= limits.max_layers;
        }
        return true;
    }
};

// Sizes are in blocks of the alignment. As strips, the layouts leave their free space in one piece.
snug_status pack_into(const snug_atlas &atlas, Dimensions shape, std::span<const Size> blocks,
                      snug_effort effort, std::span<Tenant> tenants) {
    const int32_t alignment = atlas.spacing.alignment;
    const Size room = atlas.spacing.room_in(shape.texture);
    int64_t needed = 0;
    for (const Size size : blocks) needed += area(size) * alignment * alignment;
    if (needed > area(room) * shape.layers) return SNUG_ERROR_NO_ROOM;
    if (blocks.empty()) return SNUG_OK;

    snug_pack_options options = snug_pack_defaults();
    options.effort = effort;
    options.width = room.w / alignment;
    options.max_height = room.h / alignment;
    options.max_pages = shape.layers;
    options.allocator = atlas.allocator();
    snug_layout layout;
    snug_status status = snug_pack(blocks.data(), blocks.size(), &options, &layout);
    if (status == SNUG_ERROR_ITEM_TOO_LARGE || layout.left_out_count > 0) status = SNUG_ERROR_NO_ROOM;
    for (size_t i = 0; status == SNUG_OK && i < tenants.size(); ++i) {
        const snug_placement at = layout.placements[i];
        tenants[i].node.set_rect(
            {at.x * alignment, at.y * alignment, blocks[i].w * alignment, blocks[i].h * alignment});
        tenants[i].node.layer = uint8_t(at.page);
    }
    snug_layout_free(&layout);
    return status;
}

bool is_in_range(const snug_repack_options &options) {
    return is_item_size({options.max_width, options.max_height}) && is_item_size(options.room_for) &&
           options.max_layers >= 0 && options.max_layers <= SNUG_MAX_LAYERS;
}

} // namespace
} // namespace snug::detail

using namespace snug::detail;

snug_status snug_atlas_grow(snug_atlas *atlas, int32_t w, int32_t h, int32_t layers) {
    if (!is_texture_size({w, h}) || !fits(atlas->texture, {w, h}) || layers < atlas->space->layers() ||
        layers > SNUG_MAX_LAYERS)
        return SNUG_ERROR_INVALID_ARGUMENT;
    Relayout relayout(*atlas, atlas->item_count);
    if (relayout.arena().failed()) return SNUG_ERROR_OUT_OF_MEMORY;
    relayout.add_live_items();
    const snug_status status = relayout.build({w, h}, layers);
    if (status == SNUG_OK) replace_space(*atlas, relayout.take_space(), {w, h});
    return status;
}

snug_status snug_atlas_adopt(snug_atlas *atlas, const snug_size *sizes, const snug_placement *placements,
                             size_t count, snug_handle *handles) {
    if (count > 0 && (!sizes || !placements || !handles)) return SNUG_ERROR_INVALID_ARGUMENT;
    if (count > SNUG_MAX_ITEMS) return SNUG_ERROR_TOO_MANY_ITEMS;
    Relayout relayout(*atlas, count);
    if (relayout.arena().failed()) return SNUG_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; ++i) {
        const snug_placement at = placements[i];
        if (at.page < 0 || area(sizes[i]) == 0) continue;
        if (const snug_status status = check_placement(*atlas, sizes[i], at); status != SNUG_OK)
            return status;
        const Size size = flipped(sizes[i], at.rotated);
        const Size leaf = atlas->spacing.leaf_for(size);
        Node node{};
        node.set_rect({at.x, at.y, leaf.w, leaf.h});
        node.item = {0, uint16_t(size.w), uint16_t(size.h)};
        node.layer = uint8_t(at.page);
        node.kind = NodeKind::kItem;
        node.rotated = at.rotated;
        relayout.tenants().push({NodeId(i + 1), node});
    }
    if (const snug_status status = relayout.build(atlas->texture, atlas->space->layers()); status != SNUG_OK)
        return status;

    replace_space(*atlas, relayout.take_space(), atlas->texture);
    atlas->item_count = relayout.tenants().size();
    atlas->item_area = 0;
    std::fill_n(handles, count, 0);
    for (const Tenant &tenant : relayout.tenants()) {
        Node &node = (*atlas->space)[tenant.id];
        node.item.serial = atlas->next_serial();
        handles[tenant.id - 1] = handle_of(tenant.id, node);
        atlas->item_area += area(node.item_rect());
    }
    return SNUG_OK;
}

snug_repack_options snug_repack_defaults(void) { return {}; }

snug_status snug_atlas_plan_repack(snug_atlas *atlas, const snug_repack_options *options, snug_plan *plan) {
    const snug_repack_options chosen = options ? *options : snug_repack_defaults();
    if (!plan || !is_in_range(chosen)) return SNUG_ERROR_INVALID_ARGUMENT;
    Relayout relayout(*atlas, atlas->item_count + 1);
    List<Size> blocks(relayout.arena(), atlas->item_count + 1);
    Buffer<snug_move> moves(atlas->allocator());
    if (relayout.arena().failed() || !moves.grow_to(atlas->item_count)) return SNUG_ERROR_OUT_OF_MEMORY;
    const auto add_blocks = [&](Size item) {
        const Size leaf = atlas->spacing.leaf_for(item);
        blocks.push({leaf.w / atlas->spacing.alignment, leaf.h / atlas->spacing.alignment});
    };
    List<Tenant> &tenants = relayout.tenants();
    relayout.add_live_items();
    for (const Tenant &tenant : tenants) add_blocks({tenant.node.item.w, tenant.node.item.h});
    if (area(chosen.room_for) > 0) {
        tenants.push({kNoNode, {}});
        add_blocks(chosen.room_for);
    }

    Dimensions shape{atlas->texture, atlas->space->layers()};
    snug_status status = SNUG_OK;
    do {
        status = pack_into(*atlas, shape, blocks.span(), chosen.effort, tenants.span());
    } while (status == SNUG_ERROR_NO_ROOM && shape.grow(chosen));
    if (status == SNUG_OK) status = relayout.build(shape.texture, shape.layers);
    if (status != SNUG_OK) return status;

    for (size_t i = 0; i < atlas->item_count; ++i) {
        const auto &[id, to] = tenants[i];
        const Node &from = (*atlas->space)[id];
        moves[i] = {handle_of(id, from), from.item_rect(), to.item_rect(), from.layer, to.layer};
    }
    snug_atlas_drop_plan(atlas);
    Plan &pending = atlas->plan;
    pending.is_pending = true;
    pending.moves = std::move(moves);
    pending.move_count = atlas->item_count;
    pending.repacked = relayout.take_space();
    pending.texture = shape.texture;
    pending.last_serial = atlas->last_serial;
    *plan = {pending.moves.span().data(), pending.move_count, shape.texture.w, shape.texture.h, shape.layers};
    return SNUG_OK;
}
