// Printed item by item: a tree of a million objects would take more memory than packing them.
#include "rects/report.h"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

namespace snug::tool {

void print_json(std::FILE *out, const SizeTable &table, const Layout &layout) {
    fmt::print(out, "{{\"pages\": [");
    for (size_t i = 0; i < layout.pages().size(); ++i)
        fmt::print(out, R"({}{{"width": {}, "height": {}}})", i > 0 ? ", " : "", layout.pages()[i].w,
                   layout.pages()[i].h);
    fmt::print(out, "],\n \"items\": [");
    for (size_t i = 0; i < layout.size(); ++i) {
        const Placement &at = layout[i];
        const std::string id = table.has_ids() ? nlohmann::json(table.id(i)).dump() : '"' + table.id(i) + '"';
        fmt::print(out,
                   FMT_COMPILE("{}\n  {{\"id\": {}, \"page\": {}, \"x\": {}, \"y\": {}, \"w\": {}, \"h\": "
                               "{}, \"rotated\": {}}}"),
                   i > 0 ? "," : "", id, at.page, at.x, at.y, table.sizes()[i].w, table.sizes()[i].h,
                   at.rotated);
    }
    fmt::print(out,
               "],\n \"waste\": {}, \"proved_optimal\": {}, \"left_out\": {},\n \"lower_bound\": "
               "{{\"pages\": {}, \"area\": {}}}}}\n",
               nlohmann::json(layout.waste()).dump(), layout.proved_optimal(), layout.left_out_count(),
               layout.lower_bound_pages(), layout.lower_bound_area());
}

} // namespace snug::tool
