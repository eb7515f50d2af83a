// Choosing a plan, and the end of any plan.
#include "atlas/moves.h"
#include "atlas/relayout.h"

using namespace snug::detail;

namespace {

bool is_in_range(const snug_repack_options &options) {
    return is_item_size({options.max_width, options.max_height}) && is_item_size(options.room_for) &&
           options.max_layers >= 0 && options.max_layers <= SNUG_MAX_LAYERS;
}

snug_status describe_plan(const snug_atlas &atlas, snug_status status, snug_plan &view) {
    if (status != SNUG_OK) return status;
    const Plan &plan = atlas.plan;
    const Size texture = plan.next ? plan.texture : atlas.texture;
    view = {plan.move_count > 0 ? &plan.moves[0] : nullptr,
            plan.move_count,
            texture.w,
            texture.h,
            plan.next ? plan.next->space.taken().layers() : atlas.layers,
            !plan.next};
    return SNUG_OK;
}

// Room that is won by moving items in an atlas that is nearly full is gone again after a few adds.
snug_status plan_room(snug_atlas &atlas, const snug_repack_options &options) {
    constexpr int64_t kMaxPercentFull = 75;
    int64_t needed = area(atlas.spacing.room_for(options.room_for));
    snug_atlas_item item{};
    for (size_t cursor = 0; snug_atlas_next(&atlas, &cursor, &item);)
        needed += area(atlas.spacing.room_for({item.rect.w, item.rect.h}));
    const auto has_headroom = [&](Dimensions shape) {
        return 100 * needed <= kMaxPercentFull * area(atlas.spacing.room_in(shape.texture)) * shape.layers;
    };

    Dimensions shape{atlas.texture, atlas.layers};
    bool must_grow = false;
    while (!has_headroom(shape) && shape.grow(options)) must_grow = true;
    snug_status status = must_grow ? plan_growth(atlas, shape, options)
                                   : plan_window(atlas, options.room_for, atlas.item_area / 4);
    if (status == SNUG_ERROR_NO_ROOM) status = plan_repack(atlas, shape, options);
    return status;
}

} // namespace

snug_repack_options snug_repack_defaults(void) { return {}; }

snug_status snug_atlas_plan_repack(snug_atlas *atlas, const snug_repack_options *options, snug_plan *plan) {
    const snug_repack_options chosen = options ? *options : snug_repack_defaults();
    if (!plan || !is_in_range(chosen)) return SNUG_ERROR_INVALID_ARGUMENT;
    return describe_plan(*atlas, plan_repack(*atlas, {atlas->texture, atlas->layers}, chosen), *plan);
}

snug_status snug_atlas_plan_defragment(snug_atlas *atlas, int64_t max_pixels, snug_plan *plan) {
    if (!plan || max_pixels < 0) return SNUG_ERROR_INVALID_ARGUMENT;
    return describe_plan(*atlas, plan_defragment(*atlas, max_pixels), *plan);
}

snug_status snug_atlas_plan_room(snug_atlas *atlas, const snug_repack_options *options, snug_plan *plan) {
    if (!plan || !options || !is_in_range(*options)) return SNUG_ERROR_INVALID_ARGUMENT;
    snug_repack_options chosen = *options;
    chosen.room_for = {std::max(chosen.room_for.w, 1), std::max(chosen.room_for.h, 1)};
    snug_status status = plan_room(*atlas, chosen);
    chosen.room_for = transposed(chosen.room_for);
    if (status == SNUG_ERROR_NO_ROOM && atlas->may_rotate) status = plan_room(*atlas, chosen);
    return describe_plan(*atlas, status, *plan);
}

void snug_atlas_drop_plan(snug_atlas *atlas) {
    Plan &plan = atlas->plan;
    if (!plan.next)
        while (plan.move_count > 0)
            atlas->tight->remove(plan.destinations[--plan.move_count], plan.window != 0);
    if (plan.window != 0) atlas->tight->remove(std::exchange(plan.window, 0), true);
    plan.next.reset();
    plan.move_count = 0;
    plan.is_pending = false;
}

snug_status snug_atlas_commit(snug_atlas *atlas) {
    Plan &plan = atlas->plan;
    if (!plan.is_pending) return SNUG_ERROR_NO_PLAN;
    if (plan.next) {
        if (plan.last_serial != atlas->last_serial || plan.item_count != atlas->item_count)
            return SNUG_ERROR_NO_PLAN;
        atlas->tight = std::move(plan.next);
        atlas->texture = plan.texture;
        atlas->layers = atlas->tight->space.taken().layers();
        plan.move_count = 0;
    }
    for (size_t i = 0; i < plan.move_count; ++i)
        if (const snug_handle handle = plan.moves[i].handle; snug_atlas_get(atlas, handle, nullptr))
            atlas->tight->space.swap_places(uint32_t(handle), plan.destinations[i]);
    // What the plan holds is now the old places.
    snug_atlas_drop_plan(atlas);
    return SNUG_OK;
}
