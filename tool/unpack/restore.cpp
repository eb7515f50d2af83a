#include "unpack/restore.h"

#include "image/pixels.h"
#include "image/png_write.h"

namespace snug::tool::unpack {
namespace {

void unpremultiply(Image &image) {
    for (Pixel &pixel : image.pixels()) {
        if (pixel.a == 0 || pixel.a == 255) continue;
        for (uint8_t *channel : {&pixel.r, &pixel.g, &pixel.b})
            *channel = uint8_t(std::min((*channel * 255 + pixel.a / 2) / pixel.a, 255));
    }
}

} // namespace

std::string restore_sprite(const Image &page, const Frame &frame, bool premultiplied) {
    const bool is_blank = frame.kept.w == 0 || frame.kept.h == 0;
    Image stored = is_blank ? Image() : cut_out(page, frame.region());
    if (!is_blank && frame.mesh) frame.mesh->clear_outside(frame.region(), stored);
    if (premultiplied) unpremultiply(stored);
    if (frame.turns_right == 2) std::ranges::reverse(stored.pixels());
    const Turn back = frame.turns_right == 1   ? Turn::kCounterClockwise
                      : frame.turns_right == 3 ? Turn::kClockwise
                                               : Turn::kNone;

    const Size size{std::max(frame.source.w, 1), std::max(frame.source.h, 1)};
    const int32_t band_height = png_band_height(size.w);
    std::vector<PngBand> bands;
    for (int32_t top = 0; top < size.h; top += band_height) {
        Image rows({size.w, std::min(band_height, size.h - top)});
        blit(stored, back, frame.kept.x, frame.kept.y - top, rows);
        bands.push_back(encode_png_band(rows));
    }
    return join_png(size, bands, "Software", "snugpack");
}

} // namespace snug::tool::unpack
