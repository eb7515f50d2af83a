// snug_pack with page rules, pins, groups and orders. Each layout must satisfy the checker.
#include "fuzz/requests.h"
#include "fuzz/targets.h"
#include "support/checker.h"

#include <numeric>

namespace snug::test {
namespace {

void add_item_rules(Choices &choices, size_t count, PackOptions &options) {
    const auto any_item = [&] { return size_t(any_length(choices, 0, int32_t(count) - 1)); };
    if (choices.one_in(3))
        for (size_t i = 0; i < count; ++i) options.rotatable.push_back(choices.one_in(2));
    if (choices.one_in(3))
        for (size_t i = 0; i < count; ++i) options.groups.push_back(uint32_t(any_length(choices, 0, 5)));
    while (choices.one_in(2))
        options.pins.push_back({any_item(),
                                {any_length(choices, 0, 120), any_length(choices, 0, 120),
                                 any_length(choices, 0, 2), choices.one_in(4)}});
    if (!choices.one_in(4)) return;
    options.algorithm = Algorithm(choices.pick(0, 3));
    options.order = Order(choices.pick(0, 5));
    if (!choices.one_in(2)) return;
    options.custom_order.resize(count);
    std::iota(options.custom_order.rbegin(), options.custom_order.rend(), 0);
    if (choices.one_in(8)) options.custom_order[0] = any_item();
}

} // namespace

void fuzz_pack(std::span<const uint8_t> bytes) {
    Choices choices(bytes);
    PackOptions options = any_page_rules(choices);
    const bool searches_long = choices.one_in(32);
    if (searches_long) options.effort = choices.one_in(2) ? Effort::kOptimal : Effort::kBest;
    const std::vector<Size> sizes = any_sizes(choices, searches_long ? 6 : 40);
    if (!sizes.empty()) add_item_rules(choices, sizes.size(), options);
    // Counted, not timed, so that a finding repeats.
    options.progress = [calls_left = 8](const Progress &) mutable { return --calls_left > 0; };

    const Layout layout = pack(sizes, options);
    if (!layout) return require_clear_refusal(layout, sizes.size());
    const std::string fault = fault_in(layout, sizes, options);
    require(fault.empty(), fault.c_str());
}

} // namespace snug::test
