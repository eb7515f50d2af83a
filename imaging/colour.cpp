#include "imaging/colour.h"

#include <lcms2.h>

#include <array>
#include <numeric>

namespace snug::tool {
namespace {

using ColourProfile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using ColourTransform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

// Null unless `profile` describes pixels of this format.
ColourTransform transform_to_srgb(std::string_view profile, cmsUInt32Number format) {
    const ColourProfile source(cmsOpenProfileFromMem(profile.data(), cmsUInt32Number(profile.size())),
                               cmsCloseProfile);
    if (!source || _cmsLCMScolorSpace(cmsGetColorSpace(source.get())) != int(T_COLORSPACE(format)))
        return {nullptr, cmsDeleteTransform};
    const ColourProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    if (!srgb) throw std::bad_alloc();
    return {cmsCreateTransform(source.get(), format, srgb.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL, 0),
            cmsDeleteTransform};
}

// It leaves the fourth byte of each pixel alone.
void transform_in_place(const ColourTransform &transform, Image &image) {
    cmsDoTransform(transform.get(), image.pixels().data(), image.pixels().data(),
                   cmsUInt32Number(image.pixels().size()));
}

} // namespace

void convert_to_srgb(Image &image, std::string_view profile) {
    if (profile.empty()) return;
    if (const ColourTransform from_rgb = transform_to_srgb(profile, TYPE_RGBA_8)) {
        transform_in_place(from_rgb, image);
    } else if (const ColourTransform from_grey = transform_to_srgb(profile, TYPE_GRAY_8)) {
        std::array<uint8_t, 256> greys{};
        std::iota(greys.begin(), greys.end(), uint8_t{0});
        std::array<Pixel, 256> colours{};
        cmsDoTransform(from_grey.get(), greys.data(), colours.data(), greys.size());
        for (Pixel &p : image.pixels()) p = {colours[p.r].r, colours[p.g].g, colours[p.b].b, p.a};
    }
}

void inks_to_srgb(Image &image, bool is_inverted, std::string_view profile) {
    const cmsUInt32Number format = is_inverted ? TYPE_CMYK_8_REV : TYPE_CMYK_8;
    if (const ColourTransform transform = transform_to_srgb(profile, format)) {
        transform_in_place(transform, image);
        for (Pixel &p : image.pixels()) p.a = 255;
        return;
    }
    const int flip = is_inverted ? 0 : 255;
    for (Pixel &p : image.pixels()) {
        const auto light = [&](uint8_t ink) { return uint8_t(((ink ^ flip) * (p.a ^ flip) + 127) / 255); };
        p = {light(p.r), light(p.g), light(p.b), 255};
    }
}

} // namespace snug::tool
