#include "hosts/rects/tilted.h"

#include "pipelines/pages/packing.h"
#include "support/error.h"

namespace snug::tool {
namespace {

std::string tilt_fault(const SizeTable &table, const TiltLayout &layout, const PackOptions &options) {
    const std::string origin =
        layout.error_item() == SNUG_NO_ITEM ? table.name() : table.origin(layout.error_item());
    const char *flag = page_flag(options);
    if (layout.status() == SNUG_ERROR_CANNOT_FIT)
        return fmt::format("{}: cannot fit: {}; raise {}", origin, layout.error_text(), flag);
    if (layout.status() == SNUG_ERROR_NOT_FOUND)
        return fmt::format("{}: {}, though there may be one; raise --time or {}", origin, layout.error_text(),
                           flag);
    return fmt::format("{}: {}", origin, layout.error_text());
}

} // namespace

void check_tilt_options(const PackOptions &options) {
    if (const TiltLayout empty = tilt(std::span<const Size>(), options); !empty)
        throw UsageError("--tilt: {}", empty.error_text());
}

TiltedPage tilt_table(const SizeTable &table, PackOptions options, const Context &context) {
    const TiltLayout layout = tilt(table.sizes(), in_context(options, "tilting", context));
    if (layout.status() == SNUG_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (layout)
        return {.size = layout.page(),
                .poses = {layout.begin(), layout.end()},
                .waste = layout.waste(),
                .proved_optimal = layout.proved_optimal(),
                .lower_bound_pages = layout.size() > 0 ? 1U : 0U,
                .lower_bound_area = layout.lower_bound_area()};

    TiltedPage page{.lower_bound_pages = layout.status() == SNUG_ERROR_CANNOT_FIT ? 2U : 1U,
                    .fault = tilt_fault(table, layout, options)};
    options.effort = std::min(options.effort, Effort::kDefault);
    options.rotate = true;
    options.max_pages = 1;
    const Layout upright = pack(table.sizes(), options);
    if (upright.left_out_count() == 0) throw Error("{}", page.fault);
    page.size = upright.pages()[0];
    page.waste = upright.waste();
    for (size_t i = 0; i < upright.size(); ++i)
        page.poses.push_back(upright[i].page < 0 ? std::nullopt
                                                 : std::optional(snug_pose_of(table.sizes()[i], upright[i])));
    return page;
}

} // namespace snug::tool
