#include "pipelines/sheet/scale.h"

#include "imaging/pixels.h"
#include "imaging/resample.h"
#include "support/error.h"

#include <algorithm>
#include <cmath>

namespace snug::tool {
namespace {

// Along one axis: 0, the end of the first border, any inner cuts, the start of the last border, and the side.
using Cuts = std::vector<int32_t>;

Cuts cuts_of(int32_t side, int32_t before, const std::vector<int32_t> &inner, int32_t after) {
    Cuts cuts{0, before};
    cuts.insert(cuts.end(), inner.begin(), inner.end());
    cuts.insert(cuts.end(), {side - after, side});
    return cuts;
}

// No part vanishes. The first that stretches takes up what rounding leaves over.
Cuts scale_cuts(const Cuts &cuts, double factor) {
    constexpr double kRoundingError = 1e-9;
    Cuts scaled{0};
    for (size_t i = 1; i < cuts.size(); ++i) {
        const int32_t length = cuts[i] - cuts[i - 1];
        scaled.push_back(scaled.back() +
                         std::max(int32_t(std::lround(length * factor)), std::min(length, 1)));
    }
    const auto side = int32_t(std::ceil(cuts.back() * factor - kRoundingError));
    const int32_t spare = std::max(side - scaled.back(), 1 - (scaled[2] - scaled[1]));
    std::for_each(scaled.begin() + 2, scaled.end(), [spare](int32_t &cut) { cut += spare; });
    return scaled;
}

// At least one pixel stays between two opposite insets.
Insets scale_insets(Insets insets, double factor, Size size) {
    const auto scale = [&](int32_t inset, int32_t room) {
        return std::min(int32_t(std::lround(inset * factor)), room - 1);
    };
    const int32_t left = scale(insets.left, size.w);
    const int32_t top = scale(insets.top, size.h);
    return {left, top, scale(insets.right, size.w - left), scale(insets.bottom, size.h - top)};
}

Rect part_between(const Cuts &across, const Cuts &down, size_t column, size_t row) {
    return {across[column], down[row], across[column + 1] - across[column], down[row + 1] - down[row]};
}

// The cuts of a picture before and after scaling.
struct PartScaler {
    const Cuts &across, &down, &new_across, &new_down;

    Image operator()(const Redraw &draw_part) const {
        const Size size{new_across.back(), new_down.back()};
        Image whole;
        for (size_t row = 0; row + 1 < down.size(); ++row)
            for (size_t column = 0; column + 1 < across.size(); ++column) {
                const Rect to = part_between(new_across, new_down, column, row);
                if (to.w <= 0 || to.h <= 0) continue;
                Image part = draw_part(part_between(across, down, column, row), {to.w, to.h});
                if (to.w == size.w && to.h == size.h) return part;
                if (whole.pixels().empty()) whole = Image(size);
                blit(part, Turn::kNone, to.x, to.y, whole);
            }
        return whole;
    }
};

Redraw resizer_of(const Image &image, ScaleFilter filter, bool is_data) {
    const auto resize = filter == ScaleFilter::kNearest ? pick_nearest
                        : is_data                       ? resample_channels
                                                        : resample;
    return [&image, resize](Rect part, Size to) {
        return part.w == image.size().w && part.h == image.size().h ? resize(image, to)
                                                                    : resize(crop(image, part), to);
    };
}

} // namespace

Picture scale_picture(const Picture &picture, double factor, ScaleFilter filter, const SpriteSource &source) {
    const Size from = picture.pixels.size();
    const NineSlice slice = picture.nine_slice.value_or(NineSlice{});
    const Cuts across = cuts_of(from.w, slice.borders.left, slice.inner_x, slice.borders.right);
    const Cuts down = cuts_of(from.h, slice.borders.top, slice.inner_y, slice.borders.bottom);
    const auto refuse_vast = [&](double w, double h) {
        if (std::max(w, h) > SNUG_MAX_SIDE || w * h > double(kMaxPixels))
            throw Error("{}: scaled to {:.0f}x{:.0f}, it is over the limit of {} pixels, and {} on a side",
                        source.path, w, h, kMaxPixels, SNUG_MAX_SIDE);
    };
    refuse_vast(from.w * factor, from.h * factor);
    const Cuts new_across = scale_cuts(across, factor), new_down = scale_cuts(down, factor);
    const Size size{new_across.back(), new_down.back()};
    refuse_vast(size.w, size.h);
    const PartScaler scale{across, down, new_across, new_down};
    Picture scaled{picture.name,
                   scale(picture.redraw ? picture.redraw
                                        : resizer_of(picture.pixels, filter, source.settings->keeps_colour)),
                   {},
                   picture.pivot,
                   picture.frame};
    for (const Image &companion : picture.companions)
        scaled.companions.push_back(scale(resizer_of(companion, filter, true)));
    if (picture.nine_slice)
        scaled.nine_slice = {
            {new_across[1], new_down[1], size.w - new_across.end()[-2], size.h - new_down.end()[-2]},
            slice.padding ? std::optional(scale_insets(*slice.padding, factor, size)) : std::nullopt,
            {new_across.begin() + 2, new_across.end() - 2},
            {new_down.begin() + 2, new_down.end() - 2}};
    return scaled;
}

} // namespace snug::tool
