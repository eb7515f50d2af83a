#include "hosts/python/search_watch.h"

#include <nanobind/stl/tuple.h>

#include <memory>

namespace snug::python {
namespace {

using Screens = std::vector<std::tuple<int32_t, int32_t, int32_t, int32_t>>;

SNUG_VALUE(Mosaic)
arrange_mosaic(const Sizes &given, int32_t width, int32_t height, std::string_view fit, int32_t per_page,
               int32_t gap, int32_t border, double max_crop, int32_t tolerance, uint64_t seed,
               int32_t threads, const Progress &progress, bool keep_order,
               const std::optional<std::vector<uint32_t>> &subjects, const std::optional<Screens> &screens) {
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
    options.keep_order = keep_order;
    if (subjects && subjects->size() != sizes.size()) fail("subjects must have one number for each size");
    if (subjects) options.subjects = subjects->data();
    std::vector<snug_rect> rects;
    for (const auto &[x, y, w, h] : screens.value_or(Screens())) rects.push_back({x, y, w, h});
    options.screens = rects.data();
    options.screen_count = int32_t(rects.size());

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
        "seed"_a = usual.seed, "threads"_a = usual.threads, "progress"_a = nb::none(), "keep_order"_a = false,
        "subjects"_a = nb::none(), "screens"_a = nb::none(),
        "Lays out photos of these sizes on pages of width by height.\n\n"
        "fit is \"crop\" to cover each page, \"scale\" to cut nothing, or \"none\" to keep the sizes.\n"
        "Photos with the same number in subjects, other than 0, are copies, and are kept apart.\n"
        "screens are the (x, y, w, h) of the parts of a page that no photo may cross.");
}

} // namespace snug::python
