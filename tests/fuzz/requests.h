// Reads bytes as the sizes and options of a call to the library: mostly sound, and now and then at or past a
// limit.
#pragma once

#include "support/operations.h"

#include <array>
#include <cmath>

namespace snug::test {

inline int32_t any_length(Choices &choices, int32_t low, int32_t high) {
    constexpr std::array kEdges{0,
                                1,
                                -1,
                                255,
                                256,
                                4096,
                                32768,
                                65535,
                                65536,
                                SNUG_MAX_SIDE / 2,
                                SNUG_MAX_SIDE - 1,
                                SNUG_MAX_SIDE,
                                SNUG_MAX_SIDE + 1,
                                INT32_MAX,
                                INT32_MIN};
    if (!choices.one_in(64)) return choices.pick(low, high);
    return kEdges[size_t(choices.pick(0, int32_t(kEdges.size()) - 1))];
}

inline double any_ratio(Choices &choices, double usual) {
    const std::array ratios{usual, 0.0, 1.0, 1.01, 1.5, 7.0, 0.05, 0.5, -1.0, 1e300, HUGE_VAL, std::nan("")};
    return choices.one_in(4) ? ratios[size_t(choices.pick(0, int32_t(ratios.size()) - 1))] : usual;
}

inline std::vector<Size> any_sizes(Choices &choices, int32_t most) {
    std::vector<Size> sizes(size_t(choices.pick(0, most)));
    for (size_t i = 0; i < sizes.size(); ++i)
        sizes[i] = i > 0 && choices.one_in(4) ? sizes[i - 1]
                                              : Size{any_length(choices, 1, 40), any_length(choices, 1, 40)};
    return sizes;
}

// Without the lists that have an entry per item.
inline PackOptions any_page_rules(Choices &choices) {
    PackOptions options{.effort = choices.one_in(4) ? Effort::kDefault : Effort::kFast,
                        .rotate = choices.one_in(2)};
    for (int32_t *side : {&options.max_width, &options.max_height, &options.width, &options.height})
        if (choices.one_in(3)) *side = any_length(choices, 1, 160);
    for (int32_t *small : {&options.max_pages, &options.gap, &options.border, &options.multiple})
        if (choices.one_in(3)) *small = any_length(choices, 1, 6);
    options.power_of_two = choices.one_in(6);
    options.square = choices.one_in(6);
    options.max_aspect = any_ratio(choices, 2);
    options.seed = uint64_t(choices.pick(0, 3));
    return options;
}

template <class Result> void require_clear_refusal(const Result &result, size_t item_count) {
    require(result.status() != SNUG_ERROR_OUT_OF_MEMORY, "a small request ran out of memory");
    require(result.error_item() == SNUG_NO_ITEM || result.error_item() < item_count,
            "no such item is at fault");
}

} // namespace snug::test
