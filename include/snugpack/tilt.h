/* Packing at any angle, on one page. tilt.hpp wraps this for C++. */
#ifndef SNUGPACK_TILT_H
#define SNUGPACK_TILT_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this header is C */
#include <snugpack/snugpack.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SNUG_MAX_TILTED_ITEMS 200 /* with more, only the upright search runs */

typedef struct snug_pose {
    double cx, cy; /* the item's centre */
    double angle;  /* degrees, clockwise with y down; above -90 and at most 90 */
} snug_pose;

typedef struct snug_tilt_layout {
    snug_pose *poses; /* in input order */
    snug_size page;   /* 0 by 0 without items */

    double waste;             /* the share of the page that no item covers */
    int64_t lower_bound_area; /* no smaller page holds the items, at any angles */
    bool proved_optimal;
    bool stopped_early; /* by the time limit or the callback */

    size_t error_item;      /* after a failure: the item at fault, or SNUG_NO_ITEM */
    const char *error_text; /* after a failure: the cause, in static storage; otherwise NULL */

    void *storage; /* the library's own */
    uint64_t reserved[8];
} snug_tilt_layout;

/* Puts all items on one page: of the fixed size, or else the smallest that it finds. It starts from
 * snug_pack's layout with quarter turns, and so is never worse.
 *
 * The options are those of snug_pack, and may be NULL. `rotate` is implied, and `threads` and `groups` change
 * nothing. `pins`, `rotatable`, a named `algorithm` and `max_pages` above 1 are refused with
 * SNUG_ERROR_CONTRADICTION. Only an upright item excuses a page from the aspect limit.
 *
 * After the upright search, FAST, DEFAULT and BEST take about 0.1, 1 and 10 seconds of one core; less for
 * under ten items. OPTIMAL is BEST with the exact upright search. A `time_limit` is the time to search for,
 * at any effort; up to a tenth of it goes to the upright search, or half for over 30 items.
 *
 * Items that need not lean are set upright. A tilted layout keeps at least 1/512 of a pixel more than the gap
 * and the border ask for, so checking it needs no tolerance; but no row in it can span the page exactly.
 *
 * SNUG_ERROR_CANNOT_FIT is certain: the area is too small, an item fits at no angle, or the two thickest
 * cannot share the page. After SNUG_ERROR_NOT_FOUND, a longer search may succeed.
 *
 * On success, release *out with snug_tilt_layout_free. On failure *out owns nothing. */
SNUG_API snug_status snug_tilt(const snug_size *sizes, size_t count, const snug_pack_options *options,
                               snug_tilt_layout *out);

/* Where an item lies that snug_pack has placed. */
SNUG_API snug_pose snug_pose_of(snug_size size, snug_placement at);

/* Leaves the layout empty. Accepts NULL, and a layout that is zeroed, failed or already freed. */
SNUG_API void snug_tilt_layout_free(snug_tilt_layout *layout);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
