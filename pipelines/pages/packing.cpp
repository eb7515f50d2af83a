#include "pipelines/pages/packing.h"

#include "support/error.h"
#include "support/text.h"

#include <array>

namespace snug::tool {

PackOptions in_context(PackOptions options, const char *stage, const Context &context) {
    options.threads = context.threads;
    options.time_limit = context.deadline.time_limit();
    options.progress = [stage, &context](const Progress &now) {
        context.report(
            {stage, now.done, now.page_count > 0 ? fmt::format("{:.2f}% waste", 100 * now.waste) : ""});
        return !context.ends_search || !context.ends_search();
    };
    return options;
}

bool may_search_long(const PackOptions &options) {
    return options.time_limit > 0 || options.effort == Effort::kOptimal;
}

Layout refuse_general_fault(Layout layout) {
    if (layout || layout.error_item() != SNUG_NO_ITEM) return layout;
    if (layout.status() == SNUG_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (layout.status() == SNUG_ERROR_TOO_MANY_ITEMS || layout.status() == SNUG_ERROR_NO_ROOM)
        throw Error("{}", layout.error_text());
    throw UsageError("{}", layout.error_text());
}

const char *page_flag(const PackOptions &options) {
    if (options.width != 0) return options.height != 0 ? "--size" : "--width";
    return options.height != 0 ? "--height" : "--max-size";
}

std::string oversize_fault(Size size, const PackOptions &options, bool offers_rotation) {
    PackOptions quick = options;
    quick.effort = Effort::kFast;
    if (pack(std::array{size}, quick).status() != SNUG_ERROR_ITEM_TOO_LARGE) return {};

    const Size limit{options.width != 0 ? options.width : options.max_width,
                     options.height != 0 ? options.height : options.max_height};
    if (std::max(size.w, size.h) + 2 * options.border > SNUG_MAX_SIDE)
        return fmt::format("{}x{} with the border exceeds the largest side, {}", size.w, size.h,
                           SNUG_MAX_SIDE);
    const bool is_too_wide = options.width != 0 && size.w + 2 * options.border > limit.w;
    const bool is_too_high = options.height != 0 && size.h + 2 * options.border > limit.h;
    const bool is_strip = (options.width == 0 || options.height == 0) && (is_too_wide || is_too_high);
    const char *flag =
        is_strip || (options.width != 0 && options.height != 0) ? page_flag(options) : "--max-size";
    const std::string page = is_strip ? fmt::format("strip's {} of {}", is_too_wide ? "width" : "height",
                                                    is_too_wide ? limit.w : limit.h)
                                      : fmt::format("{}x{} page", limit.w, limit.h);
    const bool rules_matter = size.w <= limit.w && size.h <= limit.h;
    quick.rotate = true;
    return fmt::format("{}x{} exceeds the {}{}; raise {}{}", size.w, size.h, page,
                       rules_matter ? " once the border and the page rules apply" : "", flag,
                       offers_rotation && pack(std::array{size}, quick) ? " or allow --rotate" : "");
}

std::string advice_for_more_room(const PackOptions &options) {
    const auto [shorter, longer] = std::minmax(options.max_width, options.max_height);
    const bool shape_limits = options.width == 0 && options.height == 0 && options.max_aspect > 0 &&
                              longer > options.max_aspect * shorter;
    return shape_limits ? "raise --max-pages, or use the whole page limit with --max-aspect 0"
                        : "raise --max-pages or the page size";
}

std::string describe_pages(std::span<const Size> pages, double waste, bool is_optimal) {
    constexpr size_t kMaxListed = 4;
    if (pages.empty()) return "0 pages";
    std::string sizes;
    for (size_t i = 0; i < pages.size(); ++i) {
        if (i >= kMaxListed - 1 && i + 1 < pages.size()) {
            if (i == kMaxListed - 1) sizes += ", ...";
            continue;
        }
        sizes += fmt::format("{}{}x{}", i > 0 ? ", " : "", pages[i].w, pages[i].h);
    }
    return fmt::format("{} ({}), {:.2f}% waste{}", counted(pages.size(), "page"), sizes, 100 * waste,
                       is_optimal ? " (optimal)" : "");
}

std::string describe(const Layout &layout) {
    return describe_pages(layout.pages(), layout.waste(), layout.proved_optimal());
}

} // namespace snug::tool
