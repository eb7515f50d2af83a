#include "pipelines/sheet/trim.h"

#include "imaging/edges.h"

namespace snug::tool {

Trimmed trim_picture(const Picture &picture, const SpriteSource &source, bool may_trim, bool premultiplies) {
    const SpriteSettings &settings = *source.settings;
    const Size size = picture.pixels.size();
    // Engines slice the region as it lies on the page, so it must be whole.
    const bool is_sliced = picture.nine_slice.has_value();
    std::optional<Rect> kept = Rect{0, 0, size.w, size.h};
    if (settings.trim && may_trim && !is_sliced)
        kept = visible_part(picture.pixels, uint8_t(settings.alpha_threshold));
    // Engines divide by a frame's size, so an empty sprite keeps one transparent pixel.
    Image pixels = kept ? cut_out(picture.pixels, *kept) : Image({1, 1});
    if (premultiplies) premultiply(pixels);
    const uint64_t hash = hash_of(pixels) + uint64_t(settings.extrude);
    return {{&source, picture.name, size, kept.value_or(Rect{0, 0, 1, 1}),
             is_sliced ? std::make_shared<NineSlice>(*picture.nine_slice) : nullptr, picture.pivot,
             picture.frame},
            {hash, hash_of(pixels, hash)},
            std::make_shared<Image>(std::move(pixels))};
}

} // namespace snug::tool
