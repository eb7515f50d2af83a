// snug_tilt with page rules. Each layout must satisfy the checker.
#include "fuzz/requests.h"
#include "fuzz/targets.h"
#include "support/tilt_checker.h"

void snug::test::fuzz_tilt(std::span<const uint8_t> bytes) {
    Choices choices(bytes);
    PackOptions options = any_page_rules(choices);
    const std::vector<Size> sizes = any_sizes(choices, 7);
    // Counted, not timed, so that a finding repeats.
    options.progress = [calls_left = choices.pick(1, 16)](const Progress &) mutable {
        return --calls_left > 0;
    };

    const TiltLayout layout = tilt(sizes, options);
    if (!layout) return require_clear_refusal(layout, sizes.size());
    if (sizes.empty()) return require(layout.page().w == 0 && layout.page().h == 0, "no items have a page");
    const std::string fault = fault_in(layout, sizes, options);
    require(fault.empty(), fault.c_str());
}
