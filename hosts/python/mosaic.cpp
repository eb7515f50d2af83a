#include "hosts/python/search_watch.h"

#include <memory>

namespace snug::python {
namespace {

SNUG_VALUE(Mosaic)
arrange_mosaic(const Sizes &given, int32_t width, int32_t height, std::string_view fit, int32_t per_page,
               int32_t gap, int32_t border, double max_crop, int32_t tolerance, uint64_t seed,
               int32_t threads, const Progress &progress) {
    const std::vector<snug_size> sizes = read_sizes(given);
    snug_mosaic_options options = snug_mosaic_defaults();
    options.width = width;
    options.height = height;
    options.fit = snug_mosaic_fit(choose("fit", fit, {"crop", "scale", "none"}));
    options.per_page = per_page;
    options.gap = gap;
    options.border = border;
    options.max_crop = max_crop;
    options.tolerance = tolerance;
    options.seed = seed;
    options.threads = threads;

    snug_mosaic mosaic{};
    const std::unique_ptr<snug_mosaic, decltype(&snug_mosaic_free)> owner(&mosaic, snug_mosaic_free);
    const snug_status status = SearchWatch(progress).run(options, [&](const snug_mosaic_options *watched) {
        return snug_mosaic_arrange(sizes.data(), sizes.size(), watched, &mosaic);
    });
    check(status, mosaic.error_text, mosaic.error_item);
    const auto tile = [](const snug_tile &of) {
        return SNUG_VALUE(Tile)::of(of.page, rect_value(of.place), rect_value(of.crop));
    };
    return SNUG_VALUE(Mosaic)::of(list_of(mosaic.tiles, sizes.size(), tile), mosaic.page_count,
                                  mosaic.coverage, mosaic.mean_crop, mosaic.worst_crop);
}

} // namespace

void bind_mosaic(nb::module_ &module) {
    const snug_mosaic_options usual = snug_mosaic_defaults();
    module.def(
        "arrange_mosaic", arrange_mosaic, "sizes"_a, nb::kw_only(), "width"_a = usual.width,
        "height"_a = usual.height, "fit"_a = "crop", "per_page"_a = usual.per_page, "gap"_a = usual.gap,
        "border"_a = usual.border, "max_crop"_a = usual.max_crop, "tolerance"_a = usual.tolerance,
        "seed"_a = usual.seed, "threads"_a = usual.threads, "progress"_a = nb::none(),
        "Lays out photos of these sizes on pages of width by height.\n\n"
        "fit is \"crop\" to cover each page, \"scale\" to cut nothing, or \"none\" to keep the sizes.");
}

} // namespace snug::python
