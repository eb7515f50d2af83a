#include "hosts/npm/numbers.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

extern "C" __attribute__((import_module("host"), import_name("on_progress"))) bool on_progress(double done);

namespace snug::npm {
namespace {

// Not `new`, which would end the program if memory ran out.
template <class Value> auto zeroed(size_t count) {
    return std::unique_ptr<Value[], decltype(&std::free)>(
        static_cast<Value *>(std::calloc(count + 1, sizeof(Value))), std::free);
}

void write_layout(const snug_layout &layout, size_t count) {
    NumberWriter out;
    out.write(layout.page_count, layout.left_out_count, layout.waste, layout.lower_bound_pages,
              layout.lower_bound_area, layout.proved_optimal, layout.stopped_early);
    std::for_each_n(layout.placements, count,
                    [&](snug_placement at) { out.write(at.x, at.y, at.page, at.rotated); });
    std::for_each_n(layout.pages, layout.page_count, [&](snug_size page) { out.write(page.w, page.h); });
}

} // namespace

// The buffer has the options, the items and the pins, and afterwards the layout. After a failure it has the
// item at fault, and the result is the cause.
const char *SNUG_EXPORT(pack)(size_t count, size_t pin_count, bool has_groups, bool has_progress) {
    snug_pack_options options = snug_pack_defaults();
    NumberReader in;
    in.read(options.effort, options.width, options.height, options.max_width, options.max_height,
            options.max_pages, options.gap, options.border, options.multiple, options.power_of_two,
            options.square, options.max_aspect, options.seed, options.time_limit);
    const auto sizes = zeroed<snug_size>(count);
    const auto rotatable = zeroed<bool>(count);
    const auto groups = zeroed<uint32_t>(count);
    const auto pins = zeroed<snug_pin>(pin_count);
    const auto fail = [](const char *cause, size_t item = SNUG_NO_ITEM) {
        NumberWriter().write(item == SNUG_NO_ITEM ? -1.0 : double(item));
        return cause;
    };
    if (!sizes || !rotatable || !groups || !pins) return fail(snug_status_text(SNUG_ERROR_OUT_OF_MEMORY));
    for (size_t i = 0; i < count; ++i) in.read(sizes[i].w, sizes[i].h, rotatable[i], groups[i]);
    for (size_t i = 0; i < pin_count; ++i)
        in.read(pins[i].item, pins[i].at.x, pins[i].at.y, pins[i].at.page, pins[i].at.rotated);
    options.rotatable = rotatable.get();
    options.groups = has_groups ? groups.get() : nullptr;
    options.pins = pins.get();
    options.pin_count = pin_count;
    if (has_progress)
        options.progress = [](const snug_progress *now, void *) { return on_progress(now->done); };

    snug_layout layout{};
    if (snug_pack(sizes.get(), count, &options, &layout) != SNUG_OK)
        return fail(layout.error_text, layout.error_item);
    const bool has_room = resize_numbers(7 + 4 * count + 2 * layout.page_count) != nullptr;
    if (has_room) write_layout(layout, count);
    snug_layout_free(&layout);
    return has_room ? nullptr : fail(snug_status_text(SNUG_ERROR_OUT_OF_MEMORY));
}

} // namespace snug::npm
