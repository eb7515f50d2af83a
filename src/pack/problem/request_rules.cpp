#include "pack/problem/request.h"

#include <bit>

namespace snug::detail {
namespace {

template <class T> bool within(T value, T low, T high) { return value >= low && value <= high; }

const char *range_fault(const snug_pack_options &o) {
    if (!within<int>(o.effort, SNUG_EFFORT_FAST, SNUG_EFFORT_OPTIMAL)) return "unknown effort";
    if (!kHasBestEffort && o.effort > SNUG_EFFORT_DEFAULT)
        return "the light build has only the fast and the default effort";
    if (!within<int>(o.algorithm, SNUG_ALGORITHM_AUTO, SNUG_ALGORITHM_MAXRECTS)) return "unknown algorithm";
    if (!within<int>(o.order, SNUG_ORDER_AREA, SNUG_ORDER_INPUT)) return "unknown order";
    if (o.max_width < 1 || o.max_height < 1) return "the page limit must be at least 1";
    if (!within(o.width, 0, SNUG_MAX_SIDE) || !within(o.height, 0, SNUG_MAX_SIDE))
        return "a fixed side must be between 0 and 1048576";
    if (!within(o.gap, 0, SNUG_MAX_SIDE)) return "the gap must be between 0 and 1048576";
    if (!within(o.border, 0, SNUG_MAX_SIDE)) return "the border must be between 0 and 1048576";
    if (!within(o.multiple, 1, SNUG_MAX_SIDE)) return "the multiple must be between 1 and 1048576";
    if (o.max_pages < 0) return "the page count must not be negative";
    if (o.threads < 0) return "the thread count must not be negative";
    if (o.max_aspect != 0 && !(o.max_aspect >= 1)) return "the aspect limit must be 0, or at least 1";
    if (!(o.time_limit >= 0)) return "the time limit must not be negative";
    if (o.pin_count > 0 && !o.pins) return "pins is null, but pin_count is not 0";
    if (!snug_simd_available(o.simd)) return "this CPU or build lacks the vector path asked for";
    return nullptr;
}

const char *fixed_side_fault(int32_t side, int32_t limit, const snug_pack_options &o) {
    if (side == 0) return nullptr;
    if (side > limit) return "the fixed page size exceeds the page limit";
    if (o.power_of_two && !std::has_single_bit(uint32_t(side)))
        return "the fixed page size is not a power of two";
    if (side % o.multiple != 0) return "the fixed page size is not a multiple of the number asked for";
    if (o.square && side > std::min(o.max_width, o.max_height))
        return "a square of the fixed side exceeds the page limit";
    return nullptr;
}

const char *contradiction(const snug_pack_options &o) {
    if (o.power_of_two && !std::has_single_bit(uint32_t(o.multiple)))
        return "no power of two is a multiple of the number asked for";
    if (o.square && o.width != 0 && o.height != 0 && o.width != o.height)
        return "the fixed page size is not square";
    if (o.custom_order && o.order != SNUG_ORDER_INPUT) return "custom_order needs SNUG_ORDER_INPUT";
    if (o.order != SNUG_ORDER_AREA && o.algorithm == SNUG_ALGORITHM_AUTO)
        return "an order needs a named algorithm; the search chooses its own";
    if (const char *fault = fixed_side_fault(o.width, o.max_width, o)) return fault;
    return fixed_side_fault(o.height, o.max_height, o);
}

} // namespace

SNUG_COLD Failure read_rules(const snug_pack_options &options, PageRules &rules) {
    if (const char *fault = range_fault(options)) return {SNUG_ERROR_INVALID_ARGUMENT, fault};
    if (const char *fault = contradiction(options)) return {SNUG_ERROR_CONTRADICTION, fault};

    Size fixed{options.width, options.height};
    if (options.square) fixed.w = fixed.h = std::max(fixed.w, fixed.h);
    const bool shape_is_free = fixed.w == 0 && fixed.h == 0 && options.max_aspect < SNUG_MAX_SIDE;
    rules = {.padding = 2 * options.border - options.gap,
             .least_side = 2 * options.border + 1,
             .multiple = options.multiple,
             .max_aspect = shape_is_free ? options.max_aspect : 0,
             .fixed_width = fixed.w != 0,
             .fixed_height = fixed.h != 0,
             .power_of_two = options.power_of_two,
             .square = options.square};
    rules.limit = {rules.fixed_width ? fixed.w : rules.round_down(std::min(options.max_width, SNUG_MAX_SIDE)),
                   rules.fixed_height ? fixed.h
                                      : rules.round_down(std::min(options.max_height, SNUG_MAX_SIDE))};
    const int32_t shorter = std::min(rules.limit.w, rules.limit.h);
    if (rules.square) rules.limit = {shorter, shorter};
    if (shorter == 0) return {SNUG_ERROR_CONTRADICTION, "the page limit is below the multiple asked for"};
    if (shorter <= 2 * options.border)
        return {SNUG_ERROR_CONTRADICTION, "the border leaves no room on the page"};
    return {};
}

} // namespace snug::detail
