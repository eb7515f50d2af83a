#include "imaging/orientation.h"

namespace snug::tool {

Orientation Orientation::from_exif(const Exif &exif) {
    const uint16_t tag = exif.orientation;
    return {.mirrors_x = tag == 2 || tag == 3 || tag == 6 || tag == 7,
            .mirrors_y = tag == 3 || tag == 4 || tag == 7 || tag == 8,
            .transposes = tag >= 5 && tag <= 8};
}

Rect Orientation::stored_part(Rect part, Size upright) const {
    if (mirrors_x) part.x = upright.w - part.x - part.w;
    if (mirrors_y) part.y = upright.h - part.y - part.h;
    return transposes ? Rect{part.y, part.x, part.h, part.w} : part;
}

Image Orientation::upright(Image stored) const {
    if (!mirrors_x && !mirrors_y && !transposes) return stored;
    const Size size = turned(stored.size());
    Image image = Image::unfilled(size);
    const ptrdiff_t step = ptrdiff_t{transposes ? stored.size().w : 1} * (mirrors_x ? -1 : 1);
    // In strips, so that the stored rows that a transposition crosses stay in the cache.
    constexpr int32_t kStrip = 64;
    for (int32_t left = 0; left < size.w; left += kStrip)
        for (int32_t y = 0; y < size.h; ++y) {
            const Rect first = stored_part({left, y, 1, 1}, size);
            const Pixel *from = &stored.row(first.y)[size_t(first.x)];
            Pixel *to = &image.row(y)[size_t(left)];
            for (int32_t x = 0; x < std::min(kStrip, size.w - left); ++x) to[x] = from[x * step];
        }
    return image;
}

} // namespace snug::tool
