/* snugpack: puts rectangles in a box. This is the main C API; pack.hpp, atlas.hpp and cache.hpp wrap it
 * for C++.
 *
 * The library keeps no global state, so calls on different objects may run on any threads at once.
 * The origin is a page's top left corner. Start every options struct from its defaults function. */
#ifndef SNUGPACK_SNUGPACK_H
#define SNUGPACK_SNUGPACK_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this header is C */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SNUG_VERSION "0.1.0"

#if defined(_WIN32) && defined(SNUG_BUILDING_SHARED)
#define SNUG_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SNUG_API __attribute__((visibility("default")))
#else
#define SNUG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Shared ---- */

#define SNUG_MAX_SIDE 1048576   /* of an item or a page; also the largest gap and border */
#define SNUG_MAX_ITEMS 16000000 /* in one call */

typedef enum snug_status {
    SNUG_OK = 0,
    SNUG_ERROR_INVALID_ARGUMENT, /* a null pointer, or an option outside its range */
    SNUG_ERROR_OUT_OF_MEMORY,
    SNUG_ERROR_NEGATIVE_SIZE,
    SNUG_ERROR_ITEM_TOO_LARGE,  /* it fits no page that the options allow */
    SNUG_ERROR_TOO_MANY_ITEMS,  /* over SNUG_MAX_ITEMS, or a total area over 2^56 */
    SNUG_ERROR_CONTRADICTION,   /* no layout can meet all the rules */
    SNUG_ERROR_GROUP_TOO_LARGE, /* no way was found to put a group on one page */
    SNUG_ERROR_NO_ROOM,         /* the items do not fit the largest atlas allowed, or at any scale */
    SNUG_ERROR_NO_PLAN,         /* there is no plan to commit, or it is out of date */
    SNUG_ERROR_CANNOT_FIT,      /* the items fit the page at no angles */
    SNUG_ERROR_NOT_FOUND,       /* the search ended without a layout, though there may be one */
} snug_status;

/* A short English phrase, in static storage. */
SNUG_API const char *snug_status_text(snug_status status);

/* The version of the library that is linked; SNUG_VERSION is that of this header. */
SNUG_API const char *snug_version(void);

typedef struct snug_size {
    int32_t w, h;
} snug_size;

typedef struct snug_rect {
    int32_t x, y, w, h;
} snug_rect;

/* Set both functions, or neither for malloc and free. One call into the library never runs them on two
 * threads at once. They must outlive what they allocate. The C++ wrappers' own lists still use `new`. */
typedef struct snug_allocator {
    void *(*allocate)(size_t bytes, void *user); /* aligned as by malloc; NULL if it cannot */
    void (*release)(void *block, size_t bytes, void *user);
    void *user;
} snug_allocator;

/* Every path gives the same results. Forcing one is for tests and benchmarks. */
typedef enum snug_simd {
    SNUG_SIMD_AUTO,
    SNUG_SIMD_PORTABLE,
    SNUG_SIMD_AVX2,
    SNUG_SIMD_NEON,
    SNUG_SIMD_WASM128 /* in a build with -msimd128 */
} snug_simd;

/* Whether this build can run `simd` on this CPU. */
SNUG_API bool snug_simd_available(snug_simd simd);

/* ---- Offline packing: all sizes are known ---- */

/* A budget of counted work. A higher effort never gives a worse layout. The light build has only the first
 * two. */
typedef enum snug_effort {
    SNUG_EFFORT_FAST,    /* a few passes */
    SNUG_EFFORT_DEFAULT, /* a short search */
    SNUG_EFFORT_BEST,    /* about a second */
    SNUG_EFFORT_OPTIMAL  /* also an exact search, for up to 64 items on one page: up to about 20 seconds */
} snug_effort;

typedef enum snug_algorithm {
    SNUG_ALGORITHM_AUTO,       /* the search; the others are one plain pass, and ignore the effort */
    SNUG_ALGORITHM_GUILLOTINE, /* into one of a list of disjoint free rectangles */
    SNUG_ALGORITHM_SKYLINE,    /* as near the top as a skyline allows */
    SNUG_ALGORITHM_MAXRECTS    /* into one of the maximal free rectangles */
} snug_algorithm;

/* The order in which a plain pass takes the items. The first five go from large to small. */
typedef enum snug_order {
    SNUG_ORDER_AREA,
    SNUG_ORDER_HEIGHT,
    SNUG_ORDER_WIDTH,
    SNUG_ORDER_LONG_SIDE,
    SNUG_ORDER_PERIMETER,
    SNUG_ORDER_INPUT /* as given, or as listed in custom_order */
} snug_order;

typedef struct snug_placement {
    int32_t x, y;
    int32_t page; /* -1: left out */
    bool rotated; /* the item covers h by w */
} snug_placement;

/* An item that keeps its place. */
typedef struct snug_pin {
    size_t item;
    snug_placement at; /* page is below 65536 */
} snug_pin;

typedef struct snug_progress {
    double done;  /* 0 to 1 */
    double waste; /* of the best layout so far; 1 before the first */
    size_t page_count;
} snug_progress;

typedef struct snug_pack_options {
    snug_effort effort;
    bool rotate; /* allow quarter turns */

    int32_t max_width, max_height; /* the page limit; what overflows goes to further pages */
    int32_t threads;               /* default 1; 0: one per core. The layout does not depend on it. */

    /* A side that is not 0 is fixed: width alone asks for a strip of least height, both for the fewest
     * pages of that size. A side that is 0 shrinks to the page's content. */
    int32_t width, height;
    int32_t max_pages; /* 0: no limit. With too few, as much area as possible is placed. */

    int32_t gap;      /* between items */
    int32_t border;   /* between items and the page's edge */
    int32_t multiple; /* page sides are multiples of this; default 1 */
    bool power_of_two;
    bool square;
    /* Longer side over shorter; default 2; 0: any shape. Not applied where a side is fixed, nor to a page
     * that is only as long as one item or a pin forces it to be. */
    double max_aspect;

    const bool *rotatable;  /* per item, in place of `rotate`; or NULL */
    const uint32_t *groups; /* per item, or NULL. Items with the same number, other than 0, share a page. */
    const snug_pin *pins;
    size_t pin_count;

    snug_algorithm algorithm;
    snug_order order;
    const size_t *custom_order; /* with SNUG_ORDER_INPUT: every item's index once; or NULL */

    uint64_t seed;
    /* Seconds; 0: none. At BEST it is the time to search for, and at OPTIMAL the time to seek a proof for; at
     * lower efforts it is only a cap. A search ends sooner at a lower bound, but never before its first
     * layout is whole. */
    double time_limit;
    /* Called on the calling thread. Return false to stop: the best layout so far is the result. */
    bool (*progress)(const snug_progress *progress, void *user);
    void *progress_user;

    snug_allocator allocator;
    snug_simd simd;

    uint64_t reserved[8]; /* room for later fields, so that the struct keeps its size */
} snug_pack_options;

#define SNUG_NO_ITEM SIZE_MAX

typedef struct snug_layout {
    snug_placement *placements; /* in input order */
    snug_size *pages;
    size_t page_count;
    size_t left_out_count;

    double waste; /* the share of the pages' area that no item covers */
    /* No layout of all the items has fewer pages; none with this layout's page count has less area. */
    size_t lower_bound_pages;
    int64_t lower_bound_area;
    bool proved_optimal;
    bool stopped_early; /* by the time limit or the callback */

    size_t error_item;      /* after a failure: the item at fault, or SNUG_NO_ITEM */
    const char *error_text; /* after a failure: the cause, in static storage; otherwise NULL */

    void *storage; /* the library's own */
    double cost;   /* of the pages, from snug_pack_stock; otherwise 0 */
    double scale;  /* of the items, from snug_pack_scaled; otherwise 0 */
    uint64_t reserved[6];
} snug_layout;

/* One page of the smallest area with sides within 2:1, at default effort, on one thread. */
SNUG_API snug_pack_options snug_pack_defaults(void);

/* Packs `count` sizes; `options` may be NULL for the defaults. An item with a side of 0 takes no room,
 * and is given the corner of a page.
 * On success, release *out with snug_layout_free. On failure *out owns nothing, and its error fields say
 * what went wrong. Items left out under max_pages are no failure: see left_out_count. */
SNUG_API snug_status snug_pack(const snug_size *sizes, size_t count, const snug_pack_options *options,
                               snug_layout *out);

#define SNUG_MAX_STOCK 64

/* One kind of page. */
typedef struct snug_stock {
    snug_size size;
    int32_t count; /* 0: as many as needed */
    double cost;   /* of one page. If every cost is 0, a page costs its area. */
} snug_stock;

/* As snug_pack, on pages from a stock, for the least cost. If the stock runs out, as much area as possible is
 * placed; a group that no page can hold is left out. Of kinds with one size, the cheaper are used first.
 * The options width, height, max_pages, pins and custom_order must not be set. */
SNUG_API snug_status snug_pack_stock(const snug_size *sizes, size_t count, const snug_stock *stock,
                                     size_t stock_count, const snug_pack_options *options, snug_layout *out);

/* As snug_pack, at the largest common scale that it finds for all items to fit one page of options->width by
 * options->height, or max_pages of them. An item then covers snug_scaled_size(sizes[i], out->scale). Gaps and
 * borders are not scaled. proved_optimal says that no larger scale can fit. Pins and custom_order must not be
 * set. It fails with SNUG_ERROR_NO_ROOM if the items do not fit even at one pixel each. */
SNUG_API snug_status snug_pack_scaled(const snug_size *sizes, size_t count, const snug_pack_options *options,
                                      snug_layout *out);

/* Each side is rounded up, so that no item vanishes. A size with a side of 0 gives 0 by 0. */
SNUG_API snug_size snug_scaled_size(snug_size size, double scale);

/* Leaves the layout empty. Accepts NULL, and a layout that is zeroed, failed or already freed. */
SNUG_API void snug_layout_free(snug_layout *layout);

/* ---- Dynamic atlas: items come and go ----
 *
 * An item never moves unless the caller commits a plan. A call that fails leaves the atlas unchanged. From
 * its first grow, adopt or plan until it is reset, any atlas works as a `tight` one. Calls that take a const
 * atlas may run on several threads at once; any other call needs the atlas to itself. */

#define SNUG_MAX_TEXTURE_SIDE 32768
#define SNUG_MAX_LAYERS 256

typedef struct snug_atlas snug_atlas;

/* 0 means none. A handle stays valid until its item is removed, and is refused from then on. */
typedef uint64_t snug_handle;

typedef struct snug_atlas_options {
    int32_t padding;   /* pixels between items, up to 1024 */
    int32_t alignment; /* items start at multiples of this, up to 1024, and share no block; default 1 */
    bool rotate;       /* turn an item that does not fit upright */
    int32_t layers;    /* of a texture array; default 1 */
    snug_allocator allocator;
    bool tight; /* hold more, for some microseconds an add */
    uint64_t reserved[7];
} snug_atlas_options;

typedef struct snug_atlas_item {
    snug_handle handle;
    snug_rect rect; /* what it covers: w and h are swapped if it is rotated */
    int32_t layer;
    bool rotated;
} snug_atlas_item;

typedef struct snug_atlas_stats {
    int32_t width, height, layers;
    size_t item_count;
    int64_t item_area; /* without padding */
    double occupancy;  /* item_area over that of all layers */
    uint64_t reserved[4];
} snug_atlas_stats;

SNUG_API snug_atlas_options snug_atlas_defaults(void);

/* NULL if a size or an option is out of range, or if memory runs out. `options` may be NULL. */
SNUG_API snug_atlas *snug_atlas_create(int32_t w, int32_t h, const snug_atlas_options *options);
SNUG_API void snug_atlas_destroy(snug_atlas *atlas);

/* Takes the memory for `item_count` items now, so that adds need none. */
SNUG_API snug_status snug_atlas_reserve(snug_atlas *atlas, size_t item_count);

/* Returns 0 if there is no room or no memory, or if a side is negative. `where` may be NULL. Takes constant
 * time, and memory only when the atlas holds more than ever before. An empty item takes one pixel. */
SNUG_API snug_handle snug_atlas_add(snug_atlas *atlas, int32_t w, int32_t h, snug_rect *where);

/* False for a handle that is stale or made up. Takes constant time, and never needs memory. */
SNUG_API bool snug_atlas_remove(snug_atlas *atlas, snug_handle handle);

/* Empties the atlas, at a new size, and drops any plan. Sides are clamped to 1..SNUG_MAX_TEXTURE_SIDE. */
SNUG_API void snug_atlas_reset(snug_atlas *atlas, int32_t w, int32_t h);

/* False for a handle that is stale or made up. `item` may be NULL. */
SNUG_API bool snug_atlas_get(const snug_atlas *atlas, snug_handle handle, snug_atlas_item *item);

/* Visits the items in no set order: start with *cursor at 0, and call until it returns false. Items may be
 * removed meanwhile. */
SNUG_API bool snug_atlas_next(const snug_atlas *atlas, size_t *cursor, snug_atlas_item *item);

SNUG_API snug_atlas_stats snug_atlas_get_stats(const snug_atlas *atlas);

/* No item moves, and nothing may shrink. Drops any plan. Takes a pass over the items. */
SNUG_API snug_status snug_atlas_grow(snug_atlas *atlas, int32_t w, int32_t h, int32_t layers);

/* Replaces the atlas's content with a layout from snug_pack, whose pages become layers, and drops any plan.
 * Writes `count` handles; an item that is empty or was left out gets 0. SNUG_ERROR_CONTRADICTION: the layout
 * leaves the atlas, overlaps, or breaks its padding or alignment. */
SNUG_API snug_status snug_atlas_adopt(snug_atlas *atlas, const snug_size *sizes,
                                      const snug_placement *placements, size_t count, snug_handle *handles);

/* Pixels to copy. They are never turned. */
typedef struct snug_move {
    snug_handle handle;
    snug_rect from, to;
    int32_t from_layer, to_layer;
} snug_move;

/* Run the copies, then call snug_atlas_commit; or call snug_atlas_drop_plan. Until then all items keep their
 * places. A new plan drops the last one. */
typedef struct snug_plan {
    const snug_move *moves; /* the atlas's own, until the plan is committed or dropped */
    size_t move_count;
    int32_t width, height, layers; /* of the atlas after the commit */
    bool in_place;                 /* the copies stay inside the texture; else they go to a new one */
} snug_plan;

typedef struct snug_repack_options {
    snug_effort effort; /* default SNUG_EFFORT_FAST */
    /* How far the atlas may grow if the items need it; 0: not at all. The shorter side doubles first, and
     * layers are added last. */
    int32_t max_width, max_height, max_layers;
    snug_size room_for; /* an item that the next add must find room for; or 0x0 */
    uint64_t reserved[8];
} snug_repack_options;

SNUG_API snug_repack_options snug_repack_defaults(void);

/* Lays out all items afresh with snug_pack. The copies are NOT safe inside one texture: run them from the old
 * texture to a new one. Every item is listed. An add or a remove puts the plan out of date. */
SNUG_API snug_status snug_atlas_plan_repack(snug_atlas *atlas, const snug_repack_options *options,
                                            snug_plan *plan);

/* Moves items of at most `max_pixels` in all into free space nearer the origin. The copies are safe inside
 * one texture and in any order: no destination overlaps an item or another destination. Items may be added
 * and removed before the commit. Repeated, it ends with a plan of no moves. Takes a pass over the items. */
SNUG_API snug_status snug_atlas_plan_defragment(snug_atlas *atlas, int64_t max_pixels, snug_plan *plan);

/* For when an add fails: the cheapest plan after which an add of options->room_for succeeds, and that leaves
 * headroom for more. It moves a few items in place, or repacks, or grows. To grow, it has one move for each
 * layer, with the handle 0. An add or a remove may put the plan out of date. Even a failure may drop the last
 * plan. */
SNUG_API snug_status snug_atlas_plan_room(snug_atlas *atlas, const snug_repack_options *options,
                                          snug_plan *plan);

/* The items take their new places and keep their handles. Never needs memory. */
SNUG_API snug_status snug_atlas_commit(snug_atlas *atlas);
SNUG_API void snug_atlas_drop_plan(snug_atlas *atlas);

/* ---- Streaming cache: a texture that holds what recent frames drew ----
 *
 * A scene that stands still, and that snug_pack fits into the texture, ends in hits. For that a key may move
 * between frames, by answering SNUG_MISS. A pinned key never moves.
 *
 * As for an atlas, only calls that take a const cache may run on several threads at once. */

typedef struct snug_cache snug_cache;

typedef enum snug_lookup {
    SNUG_HIT,       /* the pixels are at *where */
    SNUG_MISS,      /* room was made at *where: upload the pixels now */
    SNUG_FULL,      /* no room in this frame, or no memory; ask again next frame */
    SNUG_TOO_LARGE, /* can never fit, or has a negative side */
    SNUG_DEFERRED   /* this frame's upload budget is spent; ask again next frame */
} snug_lookup;

typedef struct snug_cache_item {
    uint64_t key;
    snug_rect rect;
    uint32_t age; /* frames since its last use */
    bool pinned;
    uint8_t layer;
} snug_cache_item;

typedef struct snug_cache_options {
    int32_t padding, alignment; /* as for an atlas */
    /* A rectangle stays untouched for the frame that it was returned in, and for this many more. */
    int32_t frames_in_flight;
    /* Pixels per frame; 0: no limit. An image that has waited two frames goes first, and one that is
     * larger than the budget gets a frame to itself. */
    int64_t upload_budget;
    /* Hears of each key that is dropped to make room. It may make only the const calls on this cache. */
    void (*on_evict)(const snug_cache_item *item, void *user);
    void *on_evict_user;
    snug_allocator allocator;
    int32_t layers; /* of a texture array; default 1 */
    uint64_t reserved[7];
} snug_cache_options;

typedef struct snug_cache_stats {
    uint64_t hits, uploads, full, too_large, deferred; /* answers of each kind, since the cache was made */
    uint64_t uploaded_pixels, evictions;
    size_t item_count;
    double occupancy;
    uint64_t moves; /* uploads of a key that had to make way for another */
    uint64_t reserved[3];
} snug_cache_stats;

typedef struct snug_cache_request {
    uint64_t key;
    int32_t w, h;
    snug_lookup answer; /* this and the rest are the cache's to set */
    snug_rect rect;
    int32_t layer;
} snug_cache_request;

typedef struct snug_dirty_rect {
    snug_rect rect;
    int32_t layer;
} snug_dirty_rect;

SNUG_API snug_cache_options snug_cache_defaults(void);

/* NULL if a size or an option is out of range, or if memory runs out. `options` may be NULL. */
SNUG_API snug_cache *snug_cache_create(int32_t w, int32_t h, const snug_cache_options *options);
SNUG_API void snug_cache_destroy(snug_cache *cache);

/* May evict, to make room for the images that the last frame refused. */
SNUG_API void snug_cache_next_frame(snug_cache *cache);

/* Sets *where only for a hit or a miss. A key that comes back at another size is a miss. An image with a side
 * of 0 is always a hit. */
SNUG_API snug_lookup snug_cache_get(snug_cache *cache, uint64_t key, int32_t w, int32_t h, snug_rect *where);

/* Answers the hits first and then the misses from the largest down, which refuses fewer. Also gives layers.
 */
SNUG_API void snug_cache_get_all(snug_cache *cache, snug_cache_request *requests, size_t count);

/* Rectangles that cover this frame's misses so far, for a caller that keeps a copy of the texture. Two are
 * merged if that adds fewer pixels than `call_cost`. They are the cache's own, until its next call that is
 * not const. */
SNUG_API size_t snug_cache_dirty(snug_cache *cache, int64_t call_cost, const snug_dirty_rect **rects);

/* False if the cache does not hold the key. It does not count as a use, so do not draw from it. `item` may be
 * NULL. */
SNUG_API bool snug_cache_peek(const snug_cache *cache, uint64_t key, snug_cache_item *item);

/* A held key's value starts as 0, and lasts until the key is evicted or invalidated. */
SNUG_API bool snug_cache_set_value(snug_cache *cache, uint64_t key, uint64_t value);
SNUG_API uint64_t snug_cache_get_value(const snug_cache *cache, uint64_t key);

/* Invalidates every key. */
SNUG_API void snug_cache_clear(snug_cache *cache);

/* No image moves, and nothing may shrink: copy the old texture to the new one's origin. */
SNUG_API snug_status snug_cache_grow(snug_cache *cache, int32_t w, int32_t h, int32_t layers);

/* Each returns false if the cache does not hold the key. A pinned key is never evicted; pins do not count up.
 * An invalidated key loses its pin and is a miss next time; its old pixels stay for the frames that use them.
 */
SNUG_API bool snug_cache_pin(snug_cache *cache, uint64_t key);
SNUG_API bool snug_cache_unpin(snug_cache *cache, uint64_t key);
SNUG_API bool snug_cache_invalidate(snug_cache *cache, uint64_t key);

/* Visits the keys held, as snug_atlas_next does. */
SNUG_API bool snug_cache_next(const snug_cache *cache, size_t *cursor, snug_cache_item *item);

SNUG_API snug_cache_stats snug_cache_get_stats(const snug_cache *cache);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
