/* Written by snugpack, version 1. Define HEADER_IMPLEMENTATION before including this in one source file. */
#ifndef HEADER_SNUGPACK_H
#define HEADER_SNUGPACK_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct header_page {
    const char *file;
    int w, h;
    const unsigned char *bytes; /* of that file, for an image decoder */
    size_t byte_count;
} header_page;

typedef struct header_sprite {
    const char *name;
    int page, x, y;
    int w, h;    /* upright and trimmed */
    int rotated; /* turned clockwise, so that it covers h by w */
    int offset_x, offset_y, source_w, source_h;
    double pivot_x, pivot_y; /* fractions of the source's size */
    int border_left, border_top, border_right, border_bottom;
} header_sprite;

enum { HEADER_NUM_PAGES = 1, HEADER_PREMULTIPLIED = 0 };

/* Indexes into header_sprites. */
enum {
    HEADER_SPRITE_BAR,
    HEADER_SPRITE_WALK_1,
    HEADER_SPRITE_WALK_2,
    HEADER_NUM_SPRITES
};

extern const header_page header_pages[HEADER_NUM_PAGES];
extern const header_sprite header_sprites[HEADER_NUM_SPRITES];

#ifdef HEADER_IMPLEMENTATION

const header_sprite header_sprites[HEADER_NUM_SPRITES] = {
    {"bar.png", 0, 0, 18, 20, 4, 0, 0, 0, 20, 4, 0, 0, 0, 0, 0, 0},
    {"walk_1.png", 0, 18, 0, 7, 11, 1, 2, 1, 12, 12, 0, 0, 0, 0, 0, 0},
    {"walk_2.png", 0, 18, 9, 5, 11, 1, 3, 0, 12, 12, 0, 0, 0, 0, 0, 0},
};

static const unsigned char header_bytes_0[] = {
137,80,78,71,13,10,26,10,0,0,0,13,73,72,68,82,0,0,0,29,0,0,0,22,8,6,0,0,0,60,84,151,
204,0,0,0,36,116,69,88,116,115,110,117,103,112,97,99,107,0,50,32,48,50,54,57,51,57,53,53,57,49,52,56,
50,50,98,99,32,48,32,97,108,108,32,46,104,68,246,38,192,0,0,0,115,73,68,65,84,120,94,98,100,160,18,224,
82,216,240,159,129,225,3,3,49,152,5,174,139,82,32,0,103,17,4,163,150,146,14,70,45,197,2,168,102,233,183,134,
0,70,56,135,0,160,154,165,164,0,170,89,26,101,176,96,180,112,192,0,163,150,146,12,150,77,72,24,33,89,134,20,
48,48,150,158,96,96,248,15,78,4,84,194,22,23,24,8,198,45,11,68,53,53,193,7,56,11,23,24,46,150,18,6,
0,0,0,0,255,255,3,0,142,168,33,38,158,35,65,145,0,0,0,0,73,69,78,68,174,66,96,130,
};

const header_page header_pages[HEADER_NUM_PAGES] = {
    {"header.png", 29, 22, header_bytes_0, sizeof header_bytes_0},
};

#endif

#ifdef __cplusplus
}
#endif

#endif
