#include "hosts/npm/numbers.h"

#include <algorithm>

namespace snug::npm {
namespace {

void write_item(const snug_atlas_item &item) {
    NumberWriter().write(Bits{item.handle}, item.rect, item.layer, item.rotated);
}

snug_status write_plan(snug_status status, const snug_plan &plan) {
    if (status != SNUG_OK) return status;
    if (!resize_numbers(5 + 11 * plan.move_count)) return SNUG_ERROR_OUT_OF_MEMORY;
    NumberWriter out;
    out.write(plan.move_count, plan.width, plan.height, plan.layers, plan.in_place);
    std::for_each_n(plan.moves, plan.move_count, [&](const snug_move &move) {
        out.write(Bits{move.handle}, move.from, move.to, move.from_layer, move.to_layer);
    });
    return SNUG_OK;
}

} // namespace

snug_atlas *SNUG_EXPORT(atlas_create)(int32_t w, int32_t h) {
    snug_atlas_options options = snug_atlas_defaults();
    NumberReader().read(options.padding, options.alignment, options.rotate, options.layers, options.tight);
    return snug_atlas_create(w, h, &options);
}

void SNUG_EXPORT(atlas_destroy)(snug_atlas *atlas) { snug_atlas_destroy(atlas); }

bool SNUG_EXPORT(atlas_get)(const snug_atlas *atlas, snug_handle handle) {
    snug_atlas_item item{};
    const bool is_held = snug_atlas_get(atlas, handle, &item);
    write_item(item);
    return is_held;
}

bool SNUG_EXPORT(atlas_add)(snug_atlas *atlas, int32_t w, int32_t h) {
    return atlas_get(atlas, snug_atlas_add(atlas, w, h, nullptr));
}

bool SNUG_EXPORT(atlas_remove)(snug_atlas *atlas, snug_handle handle) {
    return snug_atlas_remove(atlas, handle);
}

// Returns the next cursor, or 0 at the end.
size_t SNUG_EXPORT(atlas_next)(const snug_atlas *atlas, size_t cursor) {
    snug_atlas_item item{};
    if (!snug_atlas_next(atlas, &cursor, &item)) return 0;
    write_item(item);
    return cursor;
}

void SNUG_EXPORT(atlas_stats)(const snug_atlas *atlas) {
    const snug_atlas_stats stats = snug_atlas_get_stats(atlas);
    NumberWriter().write(stats.width, stats.height, stats.layers, stats.item_count, stats.occupancy);
}

void SNUG_EXPORT(atlas_reset)(snug_atlas *atlas, int32_t w, int32_t h) { snug_atlas_reset(atlas, w, h); }

snug_status SNUG_EXPORT(atlas_grow)(snug_atlas *atlas, int32_t w, int32_t h, int32_t layers) {
    return snug_atlas_grow(atlas, w, h, layers);
}

snug_status SNUG_EXPORT(atlas_plan)(snug_atlas *atlas, bool repacks, int32_t w, int32_t h) {
    snug_repack_options options = snug_repack_defaults();
    NumberReader().read(options.effort, options.max_width, options.max_height, options.max_layers);
    options.room_for = {w, h};
    snug_plan plan{};
    return write_plan((repacks ? snug_atlas_plan_repack : snug_atlas_plan_room)(atlas, &options, &plan),
                      plan);
}

snug_status SNUG_EXPORT(atlas_plan_defragment)(snug_atlas *atlas, double max_pixels) {
    snug_plan plan{};
    return write_plan(snug_atlas_plan_defragment(atlas, int64_t(max_pixels), &plan), plan);
}

snug_status SNUG_EXPORT(atlas_commit)(snug_atlas *atlas) { return snug_atlas_commit(atlas); }

void SNUG_EXPORT(atlas_drop_plan)(snug_atlas *atlas) { snug_atlas_drop_plan(atlas); }

} // namespace snug::npm
