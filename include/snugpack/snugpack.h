/* snugpack: puts rectangles in a box. This is the whole C API; <snugpack/pack.hpp> wraps it for C++.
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
 * threads at once. */
typedef struct snug_allocator {
    void *(*allocate)(size_t bytes, void *user); /* aligned as by malloc; NULL if it cannot */
    void (*release)(void *block, size_t bytes, void *user);
    void *user;
} snug_allocator;

/* Every path gives the same results. Forcing one is for tests and benchmarks. */
typedef enum snug_simd { SNUG_SIMD_AUTO, SNUG_SIMD_PORTABLE, SNUG_SIMD_AVX2 } snug_simd;

/* Whether this build can run `simd` on this CPU. */
SNUG_API bool snug_simd_available(snug_simd simd);

/* ---- Offline packing: all sizes are known ---- */

/* A budget of counted work. A higher effort never gives a worse layout. */
typedef enum snug_effort {
    SNUG_EFFORT_FAST,    /* a few passes */
    SNUG_EFFORT_DEFAULT, /* a short search */
    SNUG_EFFORT_BEST,    /* about a second */
    SNUG_EFFORT_OPTIMAL  /* searches like BEST; proves a layout optimal only if it meets the lower bound */
} snug_effort;

typedef enum snug_algorithm {
    SNUG_ALGORITHM_AUTO, /* the search; the others are one plain pass, and ignore the effort */
    SNUG_ALGORITHM_GUILLOTINE,
    SNUG_ALGORITHM_SKYLINE,
    SNUG_ALGORITHM_MAXRECTS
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
    /* Seconds; 0: none. The search ends then, but never before its first layout is whole. */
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
    uint64_t reserved[8];
} snug_layout;

/* One page of the smallest area with sides within 2:1, at default effort, on one thread. */
SNUG_API snug_pack_options snug_pack_defaults(void);

/* Packs `count` sizes; `options` may be NULL for the defaults. An item with a side of 0 takes no room.
 * On success, release *out with snug_layout_free. On failure *out owns nothing, and its error fields say
 * what went wrong. Items left out under max_pages are no failure: see left_out_count. */
SNUG_API snug_status snug_pack(const snug_size *sizes, size_t count, const snug_pack_options *options,
                               snug_layout *out);

/* Leaves the layout empty. Accepts NULL, and a layout that is zeroed, failed or already freed. */
SNUG_API void snug_layout_free(snug_layout *layout);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
