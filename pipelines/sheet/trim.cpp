#include "pipelines/sheet/trim.h"

#include "imaging/edges.h"
#include "imaging/opacity.h"
#include "support/error.h"

namespace snug::tool {
namespace {

Image with_companions_below(const Image &colours, std::span<const Image> companions, Rect part) {
    Image layers = Image::unfilled({part.w, part.h * int32_t(1 + companions.size())});
    blit(colours, Turn::kNone, 0, 0, layers);
    int32_t top = 0;
    for (const Image &companion : companions)
        blit(crop(companion, part), Turn::kNone, 0, top += part.h, layers);
    return layers;
}

} // namespace

std::optional<Rect> shown_part(const Image &image, const SpriteSettings &settings, uint8_t threshold) {
    return settings.keeps_colour ? coloured_part(image, threshold) : visible_part(image, threshold);
}

Trimmed trim_picture(const Picture &picture, const SpriteSource &source, const TrimSettings &trim) {
    const SpriteSettings &settings = *source.settings;
    const Size size = picture.pixels.size();
    // Engines slice the region as it lies on the page, so it must be whole.
    const bool is_sliced = picture.nine_slice.has_value();
    std::optional<Rect> shown = Rect{0, 0, size.w, size.h};
    if (settings.trim && trim.may_trim && !is_sliced)
        shown = shown_part(picture.pixels, settings, uint8_t(settings.alpha_threshold));
    // Engines divide by a frame's size, so an empty sprite keeps one transparent pixel.
    const Rect kept = shown.value_or(Rect{0, 0, 1, 1});
    Image pixels = shown ? (settings.keeps_colour ? crop : cut_out)(picture.pixels, kept) : Image({1, 1});
    if (!trim.needs_opaque.empty() && !is_opaque(pixels.pixels()))
        throw Error("{}: it has transparency, which {} cannot hold; give --background", source.path,
                    trim.needs_opaque);
    if (trim.premultiplies) premultiply(pixels);
    if (!picture.companions.empty()) pixels = with_companions_below(pixels, picture.companions, kept);
    const uint64_t hash =
        hash_of(pixels) + uint64_t(settings.extrude) + (uint64_t(settings.keeps_colour) << 32);
    return {{&source, picture.name, size, kept,
             is_sliced ? std::make_shared<NineSlice>(*picture.nine_slice) : nullptr, picture.pivot,
             picture.frame},
            {hash, hash_of(pixels, hash)},
            std::make_shared<Image>(std::move(pixels))};
}

} // namespace snug::tool
