/* Photo layouts: sizes in, rectangles out. Unlike snug_pack, this may resize items, and never turns one.
 * mosaic.hpp wraps it for C++. */
#ifndef SNUGPACK_MOSAIC_H
#define SNUGPACK_MOSAIC_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this header is C */
#include <snugpack/snugpack.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SNUG_MOSAIC_MAX_SCREENS 32

typedef enum snug_mosaic_fit {
    SNUG_MOSAIC_FIT_CROP,  /* resize, and trim a little, so that photos cover the page */
    SNUG_MOSAIC_FIT_SCALE, /* resize only; a thin margin may stay */
    SNUG_MOSAIC_FIT_NONE   /* shrink only what exceeds the page, and use few pages */
} snug_mosaic_fit;

/* Which free space a photo takes under SNUG_MOSAIC_FIT_NONE. */
typedef enum snug_mosaic_cost {
    SNUG_MOSAIC_COST_AXIS, /* the one with the least left over along either axis */
    SNUG_MOSAIC_COST_AREA  /* the one with the least product of the two leftovers */
} snug_mosaic_cost;

typedef struct snug_mosaic_options {
    int32_t width, height; /* of every page; default 1920 by 1080 */
    snug_mosaic_fit fit;
    /* CROP and SCALE: about this many photos a page; 0, the default, means 12.
     * NONE: at most this many; 0 means no limit. */
    int32_t per_page;
    int32_t gap;    /* between photos */
    int32_t border; /* between photos and the page's edge */

    /* CROP: the largest share of a photo that may be cut, from 0 to 1. A page that needs more keeps its
     * photos whole, and gets a margin. Default 1, so that pages are always covered; the command uses 0.1. */
    double max_crop;
    snug_mosaic_cost cost;
    /* NONE: a photo may shrink into a space that is up to this many pixels too narrow or too low, and by a
     * tenth at most, if pages are saved that way. */
    int32_t tolerance;

    uint64_t seed;
    int32_t threads; /* default 1; 0: one per core. The layout does not depend on it. */
    /* Called on the calling thread, with only `done` filled in. Return false to cut the search short: the
     * layout is then valid, but may be poor. */
    bool (*progress)(const snug_progress *progress, void *user);
    void *progress_user;

    snug_allocator allocator;

    /* NULL, or a number for each photo. Photos with the same number, other than 0, are copies of each other,
     * and are kept from sharing an edge where the other photos allow it. */
    const uint32_t *subjects;
    /* CROP and SCALE: the parts of the page that get photos, such as monitors. They must not overlap. No
     * photo crosses an edge of one, and each has its own border. With a count of 0, the page is one part. */
    const snug_rect *screens;
    int32_t screen_count;
    bool keep_order; /* no photo is on an earlier page than the photo before it */

    uint64_t reserved[5];
} snug_mosaic_options;

/* Draw the part `crop` of the photo into `place`. The two have the same shape, to a pixel on each side. */
typedef struct snug_tile {
    int32_t page;
    snug_rect place;
    snug_rect crop;
} snug_tile;

typedef struct snug_mosaic {
    snug_tile *tiles; /* in input order */
    size_t page_count;

    double coverage;              /* the share of the pages' area under photos */
    double mean_crop, worst_crop; /* as shares of a photo's area */

    size_t error_item;      /* after a failure: the photo at fault, or SNUG_NO_ITEM */
    const char *error_text; /* after a failure: the cause, in static storage; otherwise NULL */

    void *storage; /* the library's own */
    uint64_t reserved[8];
} snug_mosaic;

SNUG_API snug_mosaic_options snug_mosaic_defaults(void);

/* Gives each of `count` photos one tile; `options` may be NULL for the defaults. Sizes are upright, with
 * sides from 1 to SNUG_MAX_SIDE. Under CROP and SCALE, pages take the photos roughly in input order, and
 * the largest place on a page is at most 4 times the smallest; on a screen, if pages must be covered. A photo
 * that has at most a third of its page's mean count of pixels is enlarged only into one of the smallest
 * places. On success, release *out with snug_mosaic_free. On failure *out owns nothing, and its error fields
 * say what went wrong. */
SNUG_API snug_status snug_mosaic_arrange(const snug_size *sizes, size_t count,
                                         const snug_mosaic_options *options, snug_mosaic *out);

/* Leaves the mosaic empty. Accepts NULL, and a mosaic that is zeroed, failed or already freed. */
SNUG_API void snug_mosaic_free(snug_mosaic *mosaic);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
