/* What the manual's C samples leave to the reader. tests/tool/test_docs.py writes the samples to the files
 * that are included here. */
#include <snugpack/snugpack.h>

#include <assert.h>
#include <stdio.h>
#include <string.h>

static int pack_sizes(void) {
#include "README/pack-sizes.c"
    return 0;
}

typedef struct cached_image {
    uint64_t key;
    int32_t w, h;
} cached_image;

static const cached_image images[] = {{0, 60, 40}, {1, 20, 60}, {2, 3000, 1}};
static snug_rect uploaded[3];
static int frames, uploads, draws;

static bool start_frame(void) { return frames++ < 5; }

static void upload(const cached_image *image, snug_rect rect) {
    uploaded[image->key] = rect;
    ++uploads;
}

static void draw(const cached_image *image, snug_rect rect) {
    assert(rect.w == image->w && memcmp(&rect, &uploaded[image->key], sizeof rect) == 0);
    ++draws;
}

static int cache_each_frame(void) {
    const size_t count = 3;
#include "cache/each-frame.c"
    assert(uploads == 2 && draws == 10);
    return 0;
}

struct atlas_page;
struct atlas_sprite;
static void draw_frame(const struct atlas_page *page, const struct atlas_sprite *frame);

#include "engines/c-and-c.c"

static const char *drawn_frame = "";

static void draw_frame(const atlas_page *page, const atlas_sprite *frame) {
    assert(memcmp(page->bytes, "\x89PNG", 4) == 0);
    drawn_frame = frame->name;
}

int main(void) {
    draw_walk(2);
    assert(strcmp(drawn_frame, "walk_10.png") == 0);
    return pack_sizes() || cache_each_frame();
}
