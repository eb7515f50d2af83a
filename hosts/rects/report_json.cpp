// Printed item by item: a tree of a million objects would take more memory than packing them.
#include "hosts/rects/report.h"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

namespace snug::tool {
namespace {

// With all the digits that it takes to read back the same value.
std::string json_number(double value) { return nlohmann::json(value).dump(); }

std::string json_id(const SizeTable &table, size_t item) {
    return table.has_ids() ? nlohmann::json(table.id(item)).dump() : '"' + table.id(item) + '"';
}

void print_json_head(std::FILE *out, std::span<const Size> pages) {
    fmt::print(out, "{{\"pages\": [");
    for (size_t i = 0; i < pages.size(); ++i)
        fmt::print(out, R"({}{{"width": {}, "height": {}}})", i > 0 ? ", " : "", pages[i].w, pages[i].h);
    fmt::print(out, "],\n \"items\": [");
}

void print_json_tail(std::FILE *out, double waste, bool proved_optimal, size_t left_out, size_t least_pages,
                     int64_t least_area, std::string_view more = {}) {
    fmt::print(out,
               "],\n \"waste\": {}, \"proved_optimal\": {}, \"left_out\": {},\n \"lower_bound\": "
               "{{\"pages\": {}, \"area\": {}}}{}}}\n",
               json_number(waste), proved_optimal, left_out, least_pages, least_area, more);
}

} // namespace

void print_json(std::FILE *out, const SizeTable &table, const Layout &layout, bool has_stock) {
    print_json_head(out, layout.pages());
    for (size_t i = 0; i < layout.size(); ++i) {
        const Placement &at = layout[i];
        fmt::print(out,
                   FMT_COMPILE("{}\n  {{\"id\": {}, \"page\": {}, \"x\": {}, \"y\": {}, \"w\": {}, \"h\": "
                               "{}, \"rotated\": {}}}"),
                   i > 0 ? "," : "", json_id(table, i), at.page, at.x, at.y, table.sizes()[i].w,
                   table.sizes()[i].h, at.rotated);
    }
    std::string more;
    if (has_stock) more += ", \"cost\": " + json_number(layout.cost());
    if (layout.scale() > 0) more += ", \"scale\": " + json_number(layout.scale());
    print_json_tail(out, layout.waste(), layout.proved_optimal(), layout.left_out_count(),
                    layout.lower_bound_pages(), layout.lower_bound_area(), more);
}

void print_json(std::FILE *out, const SizeTable &table, const TiltedPage &page) {
    print_json_head(out, page.pages());
    for (size_t i = 0; i < page.poses.size(); ++i) {
        const Pose pose = page.poses[i].value_or(Pose{});
        fmt::print(
            out,
            "{}\n  {{\"id\": {}, \"page\": {}, \"cx\": {}, \"cy\": {}, \"w\": {}, \"h\": {}, \"angle\": {}}}",
            i > 0 ? "," : "", json_id(table, i), page.poses[i] ? 0 : -1, json_number(pose.cx),
            json_number(pose.cy), table.sizes()[i].w, table.sizes()[i].h, json_number(pose.angle));
    }
    print_json_tail(out, page.waste, page.proved_optimal, page.left_out_count(), page.lower_bound_pages,
                    page.lower_bound_area);
}

} // namespace snug::tool
