// Grow, adopt and repack.
#include "atlas/relayout.h"

#include "space/fresh_layout.h"

namespace snug::detail {
namespace {

void replace_items(snug_atlas &atlas, Relayout &relayout, Dimensions shape) {
    snug_atlas_drop_plan(&atlas);
    atlas.tight = std::move(relayout.result());
    atlas.texture = shape.texture;
    atlas.layers = shape.layers;
}

void set_plan(snug_atlas &atlas, Relayout &relayout, Dimensions shape, Buffer<snug_move> moves) {
    snug_atlas_drop_plan(&atlas);
    Plan &plan = atlas.plan;
    plan.is_pending = true;
    plan.move_count = moves.size();
    plan.moves = std::move(moves);
    plan.next = std::move(relayout.result());
    plan.texture = shape.texture;
    plan.last_serial = atlas.last_serial;
    plan.item_count = atlas.item_count;
}

snug_status check_placement(const snug_atlas &atlas, Size size, snug_placement at) {
    if (size.w < 0 || size.h < 0) return SNUG_ERROR_NEGATIVE_SIZE;
    if (!is_item_size(size)) return SNUG_ERROR_ITEM_TOO_LARGE;
    const int32_t alignment = atlas.spacing.alignment;
    const Size room = atlas.spacing.room_for(transposed(size, at.rotated));
    const bool is_inside = at.page < atlas.layers && at.x >= 0 && at.y >= 0 &&
                           at.x <= atlas.room().w - room.w && at.y <= atlas.room().h - room.h;
    return is_inside && at.x % alignment == 0 && at.y % alignment == 0 ? SNUG_OK : SNUG_ERROR_CONTRADICTION;
}

} // namespace

bool Dimensions::grow(const snug_repack_options &limits) {
    const bool can_widen = texture.w < limits.max_width;
    const bool can_deepen = texture.h < limits.max_height;
    if (can_widen && (texture.w <= texture.h || !can_deepen)) {
        texture.w = std::min(2 * texture.w, limits.max_width);
    } else if (can_deepen) {
        texture.h = std::min(2 * texture.h, limits.max_height);
    } else if (layers < limits.max_layers) {
        ++layers;
    } else {
        return false;
    }
    return true;
}

bool Relayout::add_live_items() {
    if (!reserve(atlas_.item_count)) return false;
    snug_atlas_item item{};
    for (size_t cursor = 0; snug_atlas_next(&atlas_, &cursor, &item);) add(item);
    return true;
}

Place Relayout::place_of(const snug_atlas_item &item) const {
    return {Box::at(item.rect.x, item.rect.y, atlas_.spacing.room_for({item.rect.w, item.rect.h})),
            uint8_t(item.layer)};
}

snug_status Relayout::build(Dimensions shape, const std::optional<Place> &spare) {
    uint32_t last_id = 0;
    for (const snug_atlas_item &item : items()) last_id = std::max(last_id, uint32_t(item.handle));
    Buffer<Tenant> tenants(atlas_.allocator());
    result_ = make_owned<TightItems>(atlas_.allocator());
    if (!result_ || !tenants.grow_to(count_) || !result_->items.reserve(size_t{last_id} + 1) ||
        !result_->space.start(atlas_.spacing.room_in(shape.texture), shape.layers, size_t{last_id} + 2))
        return SNUG_ERROR_OUT_OF_MEMORY;

    IdPool<TightItem> &pool = result_->items;
    while (pool.id_end() <= last_id) pool[pool.take()] = {};
    for (size_t i = 0; i < count_; ++i) {
        const auto &[handle, rect, layer, rotated] = items_[i];
        tenants[i] = {uint32_t(handle), place_of(items_[i])};
        pool[uint32_t(handle)] = {0, uint32_t(handle >> 32), uint16_t(rect.w), uint16_t(rect.h), rotated};
    }
    for (uint32_t id = last_id; id > 0; --id)
        if (pool[id].serial == 0) pool.give_back(id);
    if (const snug_status status = result_->space.occupy_all(tenants.span()); status != SNUG_OK || !spare)
        return status;
    // A search sees the newest free rectangles first.
    const uint32_t id = result_->add(*spare, {});
    if (id == 0) return SNUG_ERROR_OUT_OF_MEMORY;
    result_->remove(id, false);
    return SNUG_OK;
}

snug_status make_tight(snug_atlas &atlas) {
    if (atlas.tight) return SNUG_OK;
    Relayout relayout(atlas);
    const snug_status status =
        relayout.add_live_items() ? relayout.build({atlas.texture, atlas.layers}) : SNUG_ERROR_OUT_OF_MEMORY;
    if (status == SNUG_OK) atlas.tight = std::move(relayout.result());
    return status;
}

snug_status plan_growth(snug_atlas &atlas, Dimensions least, const snug_repack_options &options) {
    Relayout relayout(atlas);
    Buffer<snug_move> moves(atlas.allocator());
    if (!relayout.add_live_items() || !moves.grow_to(size_t(atlas.layers))) return SNUG_ERROR_OUT_OF_MEMORY;
    for (;;) {
        if (const snug_status status = relayout.build(least); status != SNUG_OK) return status;
        if (relayout.result()->space.find(atlas.spacing.room_for(options.room_for))) break;
        if (!least.grow(options)) return SNUG_ERROR_NO_ROOM;
    }
    const Rect whole{0, 0, atlas.texture.w, atlas.texture.h};
    for (int32_t layer = 0; layer < atlas.layers; ++layer)
        moves[size_t(layer)] = {0, whole, whole, layer, layer};
    set_plan(atlas, relayout, least, std::move(moves));
    return SNUG_OK;
}

snug_status plan_repack(snug_atlas &atlas, Dimensions least, const snug_repack_options &options) {
    const size_t count = atlas.item_count;
    const bool has_spare = area(options.room_for) > 0;
    Relayout relayout(atlas);
    Buffer<Place> places(atlas.allocator());
    Buffer<snug_move> moves(atlas.allocator());
    if (!relayout.add_live_items() || !places.grow_to(count + size_t(has_spare)) || !moves.grow_to(count))
        return SNUG_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; ++i) places[i] = relayout.place_of(relayout.items()[i]);
    if (has_spare) places[count] = {Box::at(0, 0, atlas.spacing.room_for(options.room_for)), 0};

    snug_status status = SNUG_OK;
    do {
        const Grid grid{atlas.spacing.room_in(least.texture), least.layers, atlas.spacing.alignment};
        status = lay_out_afresh(places.span(), grid, options.effort, Slack::kInOnePiece, atlas.allocator());
    } while (status == SNUG_ERROR_NO_ROOM && least.grow(options));
    if (status != SNUG_OK) return status;

    for (size_t i = 0; i < count; ++i) {
        snug_atlas_item &item = relayout.items()[i];
        const Rect to{places[i].box.left, places[i].box.top, item.rect.w, item.rect.h};
        moves[i] = {item.handle, std::exchange(item.rect, to), to, std::exchange(item.layer, places[i].layer),
                    places[i].layer};
    }
    status = relayout.build(least, has_spare ? std::optional(places[count]) : std::nullopt);
    if (status == SNUG_OK) set_plan(atlas, relayout, least, std::move(moves));
    return status;
}

} // namespace snug::detail

using namespace snug::detail;

snug_status snug_atlas_grow(snug_atlas *atlas, int32_t w, int32_t h, int32_t layers) {
    if (!is_texture_size({w, h}) || !fits(atlas->texture, {w, h}) || layers < atlas->layers ||
        layers > SNUG_MAX_LAYERS)
        return SNUG_ERROR_INVALID_ARGUMENT;
    Relayout relayout(*atlas);
    const snug_status status =
        relayout.add_live_items() ? relayout.build({{w, h}, layers}) : SNUG_ERROR_OUT_OF_MEMORY;
    if (status == SNUG_OK) replace_items(*atlas, relayout, {{w, h}, layers});
    return status;
}

snug_status snug_atlas_adopt(snug_atlas *atlas, const snug_size *sizes, const snug_placement *placements,
                             size_t count, snug_handle *handles) {
    if (count > 0 && (!sizes || !placements || !handles)) return SNUG_ERROR_INVALID_ARGUMENT;
    if (count > SNUG_MAX_ITEMS) return SNUG_ERROR_TOO_MANY_ITEMS;
    Relayout relayout(*atlas);
    if (!relayout.reserve(count)) return SNUG_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; ++i) {
        const snug_placement at = placements[i];
        if (at.page < 0 || area(sizes[i]) == 0) continue;
        if (const snug_status status = check_placement(*atlas, sizes[i], at); status != SNUG_OK)
            return status;
        const Size size = transposed(sizes[i], at.rotated);
        relayout.add({handle_of(uint32_t(i + 1), 1), {at.x, at.y, size.w, size.h}, at.page, at.rotated});
    }
    const Dimensions shape{atlas->texture, atlas->layers};
    if (const snug_status status = relayout.build(shape); status != SNUG_OK) return status;

    replace_items(*atlas, relayout, shape);
    atlas->item_count = relayout.items().size();
    atlas->item_area = 0;
    std::fill_n(handles, count, 0);
    for (const snug_atlas_item &item : relayout.items()) {
        const auto id = uint32_t(item.handle);
        handles[id - 1] = handle_of(id, atlas->tight->items[id].serial = atlas->next_serial());
        atlas->item_area += area(item.rect);
    }
    return SNUG_OK;
}
