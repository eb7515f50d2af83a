#include "pipelines/font/bitmaps.h"

#include "imaging/resample.h"

#include <cmath>

namespace snug::tool::font {
namespace {

uint8_t level_at(const FT_Bitmap &bitmap, int32_t x, int32_t y) {
    const uint8_t *row = bitmap.buffer + ptrdiff_t{y} * bitmap.pitch;
    if (bitmap.pixel_mode != FT_PIXEL_MODE_MONO) return row[x];
    return (row[x / 8] & (0x80 >> (x % 8))) != 0 ? 255 : 0;
}

// Empty if every level is 0.
template <class Level> Rect box_of_ink(Size size, Level level) {
    int32_t left = size.w, top = size.h, right = 0, bottom = 0;
    for (int32_t y = 0; y < size.h; ++y) {
        for (int32_t x = 0; x < size.w; ++x) {
            if (level(x, y) == 0) continue;
            left = std::min(left, x);
            right = std::max(right, x + 1);
            top = std::min(top, y);
            bottom = y + 1;
        }
    }
    return bottom == 0 ? Rect{} : Rect{left, top, right - left, bottom - top};
}

// FreeType has premultiplied blue, green and red.
Image straight_image(const FT_Bitmap &bitmap) {
    Image image({int32_t(bitmap.width), int32_t(bitmap.rows)});
    for (int32_t y = 0; y < image.size().h; ++y) {
        const uint8_t *from = bitmap.buffer + ptrdiff_t{y} * bitmap.pitch;
        for (Pixel &pixel : image.row(y)) {
            const int alpha = from[3];
            const auto straight = [alpha](int level) {
                return uint8_t(std::min(255, (level * 255 + alpha / 2) / alpha));
            };
            if (alpha > 0) pixel = {straight(from[2]), straight(from[1]), straight(from[0]), from[3]};
            from += 4;
        }
    }
    return image;
}

} // namespace

PlacedMask inked_part(const FT_GlyphSlotRec &slot, int32_t rim) {
    const Rect ink = box_of_ink({int32_t(slot.bitmap.width), int32_t(slot.bitmap.rows)},
                                [&](int32_t x, int32_t y) { return level_at(slot.bitmap, x, y); });
    if (ink.w == 0) return {};
    const Size size{ink.w + 2 * rim, ink.h + 2 * rim};
    Mask mask{size, std::vector<uint8_t>(size_t(size.w) * size_t(size.h))};
    for (int32_t y = 0; y < ink.h; ++y) {
        uint8_t *row = &mask.levels[size_t(y + rim) * size_t(size.w) + size_t(rim)];
        for (int32_t x = 0; x < ink.w; ++x) row[x] = level_at(slot.bitmap, ink.x + x, ink.y + y);
    }
    return {std::move(mask), slot.bitmap_left + ink.x - rim, slot.bitmap_top - ink.y + rim};
}

PlacedMask coloured_part(const FT_GlyphSlotRec &slot, double scale) {
    if (slot.bitmap.width == 0 || slot.bitmap.rows == 0) return {};
    const auto scaled = [scale](double length) { return int32_t(std::lround(length * scale)); };
    Image image = straight_image(slot.bitmap);
    if (scale != 1)
        image = resample(image, {std::max(1, scaled(image.size().w)), std::max(1, scaled(image.size().h))});
    const Rect ink =
        box_of_ink(image.size(), [&](int32_t x, int32_t y) { return image.row(y)[size_t(x)].a; });
    if (ink.w == 0) return {};
    Mask mask{{ink.w, ink.h}, {}, 4};
    for (int32_t y = 0; y < ink.h; ++y)
        for (const Pixel pixel : image.row(ink.y + y).subspan(size_t(ink.x), size_t(ink.w)))
            mask.levels.insert(mask.levels.end(), {pixel.r, pixel.g, pixel.b, pixel.a});
    return {std::move(mask), scaled(slot.bitmap_left) + ink.x, scaled(slot.bitmap_top) - ink.y};
}

} // namespace snug::tool::font
