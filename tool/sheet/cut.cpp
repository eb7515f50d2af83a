#include "sheet/cut.h"

#include "image/pixels.h"
#include "image/read.h"
#include "image/resample.h"
#include "sheet/nine_patch.h"
#include "support/error.h"

#include <algorithm>
#include <cmath>

namespace snug::tool {
namespace {

// Sheets come with and without a gap after the last cell, and with the border on one side or on both.
std::optional<int32_t> count_cells(int32_t length, int32_t cell, const SpriteSettings &settings) {
    const int32_t count = (length - settings.grid_border + settings.grid_gap) / (cell + settings.grid_gap);
    const int32_t rest =
        length - settings.grid_border - count * (cell + settings.grid_gap) + settings.grid_gap;
    return count > 0 && rest <= settings.grid_border + settings.grid_gap ? std::optional(count)
                                                                         : std::nullopt;
}

std::vector<Picture> cut_grid(const Source &source, const Image &image, Size cell) {
    const SpriteSettings &settings = source.settings;
    const std::optional<int32_t> columns = count_cells(image.size().w, cell.w, settings);
    const std::optional<int32_t> rows = count_cells(image.size().h, cell.h, settings);
    if (!columns || !rows)
        throw Error("{}: {}x{} is not a whole number of {}x{} cells; see --grid-gap and --grid-border",
                    source.path, image.size().w, image.size().h, cell.w, cell.h);
    if (size_t(*columns) * size_t(*rows) > kMostSprites)
        throw Error("{}: the grid has more than {} cells, which is the limit", source.path, kMostSprites);

    const std::string ending = fs::path(source.name).extension().string();
    const std::string stem = source.name.substr(0, source.name.size() - ending.size());
    std::vector<Picture> cells;
    for (int32_t i = 0; i < *columns * *rows; ++i) {
        Image pixels = cut_out(image, {settings.grid_border + i % *columns * (cell.w + settings.grid_gap),
                                       settings.grid_border + i / *columns * (cell.h + settings.grid_gap),
                                       cell.w, cell.h});
        if (visible_part(pixels))
            cells.push_back({fmt::format("{}_{}{}", stem, i, ending), std::move(pixels), {}});
    }
    if (cells.empty()) throw Error("{}: every cell of the grid is empty", source.path);
    return cells;
}

Picture take_whole(const Source &source, Image image) {
    const std::optional<NineSlice> marks =
        has_nine_patch_name(source.name) ? read_nine_patch_marks(image) : std::nullopt;
    if (marks) image = cut_out(image, {1, 1, image.size().w - 2, image.size().h - 2});
    return {source.name, std::move(image), marks};
}

void set_borders(Picture &picture, Insets borders, const Source &source) {
    const Size size = picture.pixels.size();
    if (borders.left + borders.right >= size.w || borders.top + borders.bottom >= size.h)
        throw Error("{}: the nine-slice borders {},{},{},{} leave no centre in {}x{}", source.path,
                    borders.left, borders.top, borders.right, borders.bottom, size.w, size.h);
    picture.nine_slice = {borders, picture.nine_slice ? picture.nine_slice->padding : std::nullopt};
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

void scale_picture(Picture &picture, Scaling scaling, const Source &source) {
    const auto scale = [&](int32_t side) {
        return std::max<int64_t>(std::llround(side * scaling.factor), 1);
    };
    const int64_t w = scale(picture.pixels.size().w);
    const int64_t h = scale(picture.pixels.size().h);
    if (std::max(w, h) > SNUG_MAX_SIDE || w * h > kMostPixels)
        throw Error("{}: scaled to {}x{}, it is over the limit of {} pixels, and {} on a side", source.path,
                    w, h, kMostPixels, SNUG_MAX_SIDE);
    const Size size{int32_t(w), int32_t(h)};
    picture.pixels = scaling.filter == ScaleFilter::kNearest ? pick_nearest(picture.pixels, size)
                                                             : resample(picture.pixels, size);
    if (!picture.nine_slice) return;
    NineSlice &slice = *picture.nine_slice;
    slice.borders = scale_insets(slice.borders, scaling.factor, size);
    if (slice.padding) slice.padding = scale_insets(*slice.padding, scaling.factor, size);
}

} // namespace

std::vector<Picture> cut_source(const Source &source, Scaling scaling) {
    Image image = read_image(source.path);
    std::vector<Picture> pictures;
    if (source.settings.grid)
        pictures = cut_grid(source, image, *source.settings.grid);
    else
        pictures.push_back(take_whole(source, std::move(image)));
    for (Picture &picture : pictures) {
        if (source.settings.nine_slice) set_borders(picture, *source.settings.nine_slice, source);
        if (scaling.factor != 1) scale_picture(picture, scaling, source);
    }
    return pictures;
}

} // namespace snug::tool
