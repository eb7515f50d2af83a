#include <snugpack/snugpack.h>

#include <stdio.h>

int main(void) {
    const snug_size sizes[] = {{60, 40}, {20, 60}, {20, 20}};
    snug_pack_options options = snug_pack_defaults();
    options.rotate = true;

    snug_layout layout;
    if (snug_pack(sizes, 3, &options, &layout) != SNUG_OK) return 1; /* layout.error_text says why */
    for (size_t i = 0; i < 3; ++i) printf("%d,%d\n", layout.placements[i].x, layout.placements[i].y);
    printf("page %dx%d\n", layout.pages[0].w, layout.pages[0].h);
    snug_layout_free(&layout);
    return 0;
}
