#include "pipelines/unpack/restore.h"

#include "imaging/decoder.h"
#include "imaging/pixels.h"
#include "imaging/png_write.h"
#include "pipelines/pages/seal.h"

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

NamedBuffer restore_sprite(const Image &page, const Frame &frame, bool premultiplied, std::string_view mark) {
    const bool is_blank = frame.kept.w == 0 || frame.kept.h == 0;
    Image stored = is_blank ? Image() : cut_out(page, frame.region());
    if (!is_blank && frame.mesh) frame.mesh->clear_outside(frame.region(), stored);
    if (premultiplied) unpremultiply(stored);
    if (frame.turns_right == 2) std::ranges::reverse(stored.pixels());
    const Turn back = frame.turns_right == 1   ? Turn::kCounterClockwise
                      : frame.turns_right == 3 ? Turn::kClockwise
                                               : Turn::kNone;

    const Size size{std::max(frame.source.w, 1), std::max(frame.source.h, 1)};
    const PngBands png = encode_png_bands(stored, back, frame.kept.x, frame.kept.y, size);
    return {{},
            join_png(size, png.bands, kPngCommentKeyword, with_pixel_hash(mark, png.pixel_hash)),
            png.pixel_hash};
}

bool has_stored_margin(const Image &page, const Frame &frame) {
    const Rect at = frame.region();
    if (frame.kept.w != frame.source.w || frame.kept.h != frame.source.h || at.w == 0 || at.h == 0)
        return false;
    const auto is_clear = [&](Rect edge) { return !visible_part(cut_out(page, edge)); };
    return is_clear({at.x, at.y, at.w, 1}) || is_clear({at.x, at.y + at.h - 1, at.w, 1}) ||
           is_clear({at.x, at.y, 1, at.h}) || is_clear({at.x + at.w - 1, at.y, 1, at.h});
}

} // namespace snug::tool::unpack
