/* A program against the C API of 0.1. It calls every function, and must pass unchanged in every later
 * release. */
#include <snugpack/mosaic.h>
#include <snugpack/snugpack.h>
#include <snugpack/tilt.h>

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check(condition, #condition)

static void check(bool holds, const char *condition) {
    if (holds) return;
    printf("no longer true: %s\n", condition);
    exit(1);
}

static const snug_size kSizes[] = {{40, 20}, {20, 20}, {20, 20}};

/* A program that was compiled against 0.1 has these numbers built in. */
static void check_binary_interface(void) {
    CHECK(SNUG_OK == 0 && SNUG_ERROR_OUT_OF_MEMORY == 2 && SNUG_ERROR_NOT_FOUND == 11);
    CHECK(SNUG_EFFORT_OPTIMAL == 3 && SNUG_ALGORITHM_MAXRECTS == 3 && SNUG_ORDER_INPUT == 5);
    CHECK(SNUG_SIMD_AVX2 == 2 && SNUG_DEFERRED == 4 && SNUG_MOSAIC_FIT_NONE == 2 &&
          SNUG_MOSAIC_COST_AREA == 1);
    if (sizeof(void *) != 8) return;
    CHECK(sizeof(snug_pack_options) == 232 && sizeof(snug_layout) == 152 && sizeof(snug_pin) == 24);
    CHECK(sizeof(snug_atlas_options) == 104 && sizeof(snug_atlas_item) == 32 &&
          sizeof(snug_atlas_stats) == 72);
    CHECK(sizeof(snug_repack_options) == 88 && sizeof(snug_plan) == 32 && sizeof(snug_move) == 48);
    CHECK(sizeof(snug_cache_options) == 128 && sizeof(snug_cache_item) == 32 &&
          sizeof(snug_cache_stats) == 104);
    CHECK(sizeof(snug_mosaic_options) == 160 && sizeof(snug_mosaic) == 128 && sizeof(snug_tile) == 36);
    CHECK(sizeof(snug_tilt_layout) == 128 && sizeof(snug_pose) == 24);
}

static bool note_progress(const snug_progress *progress, void *user) {
    *(double *)user = progress->done;
    return true;
}

static void use_packer(void) {
    const bool rotatable[] = {false, true, true};
    const uint32_t groups[] = {0, 1, 1};
    const snug_pin pin = {0, {1, 1, 0, false}};
    double done = 0;
    snug_layout layout;
    snug_pack_options options = snug_pack_defaults();
    CHECK(options.effort == SNUG_EFFORT_DEFAULT && !options.rotate && options.max_aspect == 2);
    CHECK(options.max_width == SNUG_MAX_SIDE && options.threads == 1 && options.multiple == 1);
    options.max_width = options.max_height = 64;
    options.border = 1;
    options.rotatable = rotatable;
    options.groups = groups;
    options.pins = &pin;
    options.pin_count = 1;
    options.progress = note_progress;
    options.progress_user = &done;
    CHECK(snug_pack(kSizes, 3, &options, &layout) == SNUG_OK && done == 1);
    CHECK(layout.page_count == 1 && layout.pages[0].w == 42 && layout.pages[0].h == 42);
    CHECK(layout.placements[0].x == 1 && layout.placements[2].y == 21 && layout.left_out_count == 0);
    snug_layout_free(&layout);

    options = snug_pack_defaults();
    options.width = 30;
    CHECK(snug_pack(kSizes, 3, &options, &layout) == SNUG_ERROR_ITEM_TOO_LARGE);
    CHECK(layout.error_item == 0 && layout.error_text[0] != 0 && snug_status_text(SNUG_OK)[0] != 0);
    CHECK(snug_version()[0] != 0 && snug_simd_available(SNUG_SIMD_PORTABLE));
}

static void use_atlas(void) {
    const snug_placement placements[] = {{0, 0, 0, false}, {0, 30, 0, false}, {40, 40, 0, false}};
    const snug_atlas_options options = snug_atlas_defaults();
    const snug_repack_options repack = snug_repack_defaults();
    snug_atlas *atlas = snug_atlas_create(64, 64, &options);
    snug_handle handles[3];
    snug_atlas_item item;
    snug_rect where;
    snug_plan plan;
    size_t cursor = 0;
    CHECK(atlas && snug_atlas_reserve(atlas, 10) == SNUG_OK);
    CHECK(snug_atlas_adopt(atlas, kSizes, placements, 3, handles) == SNUG_OK);
    CHECK(snug_atlas_get(atlas, handles[1], &item) && item.rect.y == 30 && item.layer == 0);
    CHECK(snug_atlas_remove(atlas, handles[0]) && !snug_atlas_remove(atlas, handles[0]));
    CHECK(snug_atlas_plan_defragment(atlas, 1000, &plan) == SNUG_OK);
    snug_atlas_drop_plan(atlas);
    CHECK(snug_atlas_commit(atlas) == SNUG_ERROR_NO_PLAN);
    CHECK(snug_atlas_plan_repack(atlas, &repack, &plan) == SNUG_OK && plan.move_count == 2);
    CHECK(plan.moves[0].to.w == 20 && snug_atlas_commit(atlas) == SNUG_OK);
    CHECK(snug_atlas_grow(atlas, 128, 128, 2) == SNUG_OK && snug_atlas_add(atlas, 128, 100, &where) != 0);
    CHECK(where.w == 128 && snug_atlas_get_stats(atlas).item_count == 3);
    snug_atlas_reset(atlas, 8, 8);
    CHECK(!snug_atlas_next(atlas, &cursor, &item));
    snug_atlas_destroy(atlas);
}

static void note_eviction(const snug_cache_item *item, void *user) { *(uint64_t *)user = item->key; }

static void use_cache(void) {
    uint64_t evicted = 0;
    snug_cache_item item;
    snug_rect where;
    size_t cursor = 0;
    snug_cache_options options = snug_cache_defaults();
    options.on_evict = note_eviction;
    options.on_evict_user = &evicted;
    snug_cache *cache = snug_cache_create(32, 32, &options);
    CHECK(cache && snug_cache_get(cache, 7, 32, 32, &where) == SNUG_MISS);
    CHECK(snug_cache_get(cache, 7, 32, 32, &where) == SNUG_HIT && snug_cache_pin(cache, 7));
    snug_cache_next_frame(cache);
    CHECK(snug_cache_get(cache, 8, 8, 8, &where) == SNUG_FULL && snug_cache_unpin(cache, 7));
    snug_cache_next_frame(cache);
    CHECK(snug_cache_get(cache, 8, 8, 8, &where) == SNUG_MISS && evicted == 7);
    CHECK(snug_cache_get(cache, 9, 33, 1, &where) == SNUG_TOO_LARGE);
    CHECK(snug_cache_next(cache, &cursor, &item) && item.key == 8 && snug_cache_invalidate(cache, 8));
    CHECK(snug_cache_get_stats(cache).uploads == 2);
    snug_cache_destroy(cache);
}

static void use_tilt_and_mosaic(void) {
    const snug_size plank = {110, 5};
    const snug_placement corner = {0, 0, 0, false};
    const snug_mosaic_options photos = snug_mosaic_defaults();
    snug_tilt_layout tilted;
    snug_mosaic mosaic;
    snug_pack_options options = snug_pack_defaults();
    options.width = options.height = 100;
    CHECK(snug_tilt(&plank, 1, &options, &tilted) == SNUG_OK && tilted.poses[0].angle != 0);
    CHECK(tilted.page.w == 100 && snug_pose_of(plank, corner).cx == 55);
    snug_tilt_layout_free(&tilted);
    CHECK(snug_mosaic_arrange(kSizes, 1, &photos, &mosaic) == SNUG_OK && mosaic.page_count == 1);
    CHECK(mosaic.tiles[0].place.w == 1920 && mosaic.tiles[0].crop.h == 20 && mosaic.coverage == 1);
    snug_mosaic_free(&mosaic);
}

int main(void) {
    check_binary_interface();
    use_packer();
    use_atlas();
    use_cache();
    use_tilt_and_mosaic();
    return 0;
}
