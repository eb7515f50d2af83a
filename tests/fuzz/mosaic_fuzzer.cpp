// snug_mosaic_arrange. Each crop must lie in its photo, and the tiles must keep the rules of their pages.
#include "fuzz/requests.h"
#include "fuzz/targets.h"

#include <snugpack/mosaic.hpp>

namespace snug::test {
namespace {

bool keeps_margin(Rect rect, int32_t margin, Size size) {
    return rect.w > 0 && rect.h > 0 && rect.x >= margin && rect.y >= margin &&
           rect.x + rect.w <= size.w - margin && rect.y + rect.h <= size.h - margin;
}

void check_tiles(const Mosaic &mosaic, std::span<const Size> photos, const MosaicOptions &options) {
    std::vector<std::vector<Rect>> pages(mosaic.page_count());
    for (size_t i = 0; i < photos.size(); ++i) {
        const Tile &tile = mosaic[i];
        require(keeps_margin(tile.place, options.border, {options.width, options.height}),
                "a tile leaves its page");
        require(keeps_margin(tile.crop, 0, photos[i]), "a crop leaves its photo");
        const double kept = double(tile.crop.w) * tile.crop.h / photos[i].w / photos[i].h;
        require(1 - kept <= (options.fit == MosaicFit::kCrop ? options.max_crop : 0) + 1e-12,
                "too much is cut");
        std::vector<Rect> &page = pages.at(size_t(tile.page));
        for (const Rect other : page)
            require(are_apart(tile.place, other, options.gap), "tiles are too close");
        page.push_back(tile.place);
    }
    const auto area_of = [](Rect rect) { return int64_t{rect.w} * rect.h; };
    for (const std::vector<Rect> &page : pages) {
        require(!page.empty(), "a page is empty");
        const auto [smallest, largest] = std::ranges::minmax(page, {}, area_of);
        require(options.fit == MosaicFit::kNone || area_of(largest) <= 4 * area_of(smallest),
                "places are too unequal");
    }
    require(!options.keep_order || std::ranges::is_sorted(mosaic, {}, &Tile::page), "the order is lost");
}

} // namespace

void fuzz_mosaic(std::span<const uint8_t> bytes) {
    Choices choices(bytes);
    MosaicOptions options{.width = any_length(choices, 1, 250),
                          .height = any_length(choices, 1, 250),
                          .fit = MosaicFit(choices.pick(0, 2)),
                          .max_crop = any_ratio(choices, 1),
                          .cost = MosaicCost(choices.pick(0, 1)),
                          .seed = uint64_t(choices.pick(0, 3))};
    for (int32_t *small : {&options.per_page, &options.gap, &options.border, &options.tolerance})
        if (choices.one_in(2)) *small = any_length(choices, 0, 30);
    // Counted, not timed, so that a finding repeats.
    options.progress = [calls_left = choices.pick(1, 4)](const Progress &) mutable {
        return --calls_left > 0;
    };
    const std::vector<Size> photos = any_sizes(choices, 30);
    options.keep_order = choices.one_in(2);
    if (choices.one_in(2))
        for (size_t i = 0; i < photos.size(); ++i) options.subjects.push_back(uint32_t(choices.pick(0, 4)));

    const Mosaic mosaic = arrange_mosaic(photos, options);
    if (!mosaic) return require_clear_refusal(mosaic, photos.size());
    check_tiles(mosaic, photos, options);
}

} // namespace snug::test
