// snug_mosaic_arrange: check the call, run the layout for its fit, sum up.
#include "base/heap.h"
#include "mosaic/copies.h"
#include "pack/problem/output.h"

#include <memory>

namespace snug::detail::mosaic {
namespace {

const char *fault_in(const snug_mosaic_options &o) {
    const auto is_length = [](int32_t value, int32_t least) {
        return value >= least && value <= SNUG_MAX_SIDE;
    };
    if (!is_valid(o.allocator)) return "the allocator needs both functions";
    if (!is_length(o.width, 1) || !is_length(o.height, 1)) return "a page's sides must be from 1 to 1048576";
    if (!is_length(o.gap, 0) || !is_length(o.border, 0) || !is_length(o.tolerance, 0))
        return "the gap, the border and the tolerance must be from 0 to 1048576";
    if (unsigned(o.fit) > SNUG_MOSAIC_FIT_NONE) return "the fit is unknown";
    if (unsigned(o.cost) > SNUG_MOSAIC_COST_AREA) return "the cost is unknown";
    if (o.per_page < 0) return "the photos per page must not be negative";
    if (o.threads < 0) return "the thread count must not be negative";
    return o.max_crop >= 0 && o.max_crop <= 1 ? nullptr : "the largest crop must be from 0 to 1";
}

const char *fault_in_screens(const snug_mosaic_options &o) {
    if (o.screen_count == 0) return nullptr;
    if (o.screen_count < 0 || o.screen_count > SNUG_MOSAIC_MAX_SCREENS)
        return "there must be from 0 to 32 screens";
    if (!o.screens) return "screens is null, but screen_count is not 0";
    if (o.fit == SNUG_MOSAIC_FIT_NONE) return "screens need a fit that resizes photos";
    const std::span screens(o.screens, size_t(o.screen_count));
    for (size_t i = 0; i < screens.size(); ++i) {
        const Rect a = screens[i];
        if (a.x < 0 || a.y < 0 || a.w > o.width - a.x || a.h > o.height - a.y)
            return "a screen leaves the page";
        if (2 * o.border >= std::min(a.w, a.h)) return "a screen has no room inside its border";
        for (const Rect b : screens.first(i))
            if (a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h)
                return "two screens overlap";
    }
    return nullptr;
}

Failure check_call(const Size *sizes, size_t count, const snug_mosaic_options &options) {
    if (count > SNUG_MAX_ITEMS) return {SNUG_ERROR_TOO_MANY_ITEMS, "there are more than 16000000 photos"};
    if (!sizes && count > 0) return {SNUG_ERROR_INVALID_ARGUMENT, "sizes is null, but count is not 0"};
    if (const char *fault = fault_in(options)) return {SNUG_ERROR_INVALID_ARGUMENT, fault};
    if (2 * options.border >= std::min(options.width, options.height))
        return {SNUG_ERROR_CONTRADICTION, "the border leaves no room on the page"};
    if (const char *fault = fault_in_screens(options)) return {SNUG_ERROR_INVALID_ARGUMENT, fault};
    for (size_t i = 0; i < count; ++i) {
        const auto [shorter, longer] = std::minmax(sizes[i].w, sizes[i].h);
        if (shorter < 0) return {SNUG_ERROR_NEGATIVE_SIZE, "a photo has a negative side", i};
        if (shorter == 0) return {SNUG_ERROR_INVALID_ARGUMENT, "a photo has a side of 0", i};
        if (longer > SNUG_MAX_SIDE) return {SNUG_ERROR_ITEM_TOO_LARGE, "a photo has a side over 1048576", i};
    }
    return {};
}

void finish(const Job &job, snug_mosaic &out) {
    const snug_mosaic_options &options = job.options;
    for (size_t i = 0; i < job.tiles.size(); ++i) {
        snug_tile &tile = job.tiles[i];
        tile.place.x += options.border;
        tile.place.y += options.border;
        const double cut = 1 - double(area(tile.crop)) / double(area(job.sizes[i]));
        out.coverage += double(area(tile.place));
        out.mean_crop += cut;
        out.worst_crop = std::max(out.worst_crop, cut);
    }
    out.coverage /= double(job.page_count) * options.width * options.height;
    out.mean_crop /= double(job.tiles.size());
    out.tiles = job.tiles.data();
    out.page_count = job.page_count;
}

Failure arrange(const Size *sizes, size_t count, const snug_mosaic_options &options, snug_mosaic &out) {
    if (const Failure failure = check_call(sizes, count, options); failure || count == 0) return failure;
    auto *tiles = reinterpret_cast<snug_tile *>(
        allocate_storage(options.allocator, count * sizeof(snug_tile), out.storage));
    if (!tiles) return kOutOfMemory;
    std::uninitialized_value_construct_n(tiles, count);
    Memory memory(options.allocator);
    Arena arena(memory);
    const Size room{options.width - 2 * options.border, options.height - 2 * options.border};
    Job job{{sizes, count}, options, room, {tiles, count}};
    if (const Failure failure = (options.fit == SNUG_MOSAIC_FIT_NONE ? keep_sizes : fill_pages)(job, arena))
        return failure;
    if (options.subjects) swap_copies_apart(job, arena);
    if (arena.failed()) return kOutOfMemory;
    finish(job, out);
    return {};
}

} // namespace
} // namespace snug::detail::mosaic

snug_mosaic_options snug_mosaic_defaults(void) {
    snug_mosaic_options options{};
    options.width = 1920;
    options.height = 1080;
    options.max_crop = 1;
    options.threads = 1;
    return options;
}

snug_status snug_mosaic_arrange(const snug_size *sizes, size_t count, const snug_mosaic_options *options,
                                snug_mosaic *out) {
    return snug::detail::fill_result(out, snug_mosaic_free, [&](snug_mosaic &result) {
        return snug::detail::mosaic::arrange(sizes, count, options ? *options : snug_mosaic_defaults(),
                                             result);
    });
}

void snug_mosaic_free(snug_mosaic *mosaic) {
    if (!mosaic) return;
    snug::detail::release_storage(mosaic->storage);
    *mosaic = {};
    mosaic->error_item = SNUG_NO_ITEM;
}
