#include "hosts/rects/report.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {
namespace {

size_t id_column_width(const SizeTable &table) {
    constexpr size_t kWidestIdColumn = 40;
    size_t width = 2;
    for (size_t i = 0; i < table.sizes().size(); ++i)
        width = std::max(width, std::min(table.id(i).size(), kWidestIdColumn));
    return width;
}

// Returns the width of a column of lengths.
size_t print_page_sizes(std::FILE *out, std::span<const Size> pages) {
    int32_t longest = 0;
    for (size_t i = 0; i < pages.size(); ++i) {
        longest = std::max({longest, pages[i].w, pages[i].h});
        fmt::print(out, "page {}: {}x{}\n", i, pages[i].w, pages[i].h);
    }
    fmt::print(out, "\n");
    return std::to_string(longest).size() + 2;
}

} // namespace

void print_text(std::FILE *out, const SizeTable &table, const Layout &layout) {
    const size_t id_width = id_column_width(table);
    const size_t width = print_page_sizes(out, layout.pages());
    const auto print_row = [&](std::string_view id, auto page, auto x, auto y, auto w, auto h,
                               std::string_view rotated) {
        fmt::print(out, "{:{}} {:>5} {:>{}} {:>{}} {:>{}} {:>{}}  {}\n", id, id_width, page, x, width, y,
                   width, w, width, h, width, rotated);
    };
    print_row("id", "page", "x", "y", "w", "h", "rotated");
    for (size_t i = 0; i < layout.size(); ++i) {
        const Placement &at = layout[i];
        const auto [w, h] = table.sizes()[i];
        const std::string id = printable(table.id(i));
        if (at.page < 0)
            print_row(id, "-", "-", "-", w, h, "left out");
        else
            print_row(id, at.page, at.x, at.y, w, h, at.rotated ? "yes" : "no");
    }
}

// The digits keep even the longest item within the clearance that the search leaves.
void print_text(std::FILE *out, const SizeTable &table, const TiltedPage &page) {
    const size_t id_width = id_column_width(table);
    const size_t width = print_page_sizes(out, page.pages());
    const auto print_row = [&](std::string_view id, std::string_view cx, std::string_view cy, auto w, auto h,
                               std::string_view angle) {
        fmt::print(out, "{:{}} {:>{}} {:>{}} {:>{}} {:>{}} {:>13}\n", id, id_width, cx, width + 5, cy,
                   width + 5, w, width, h, width, angle);
    };
    print_row("id", "cx", "cy", "w", "h", "angle");
    for (size_t i = 0; i < page.poses.size(); ++i) {
        const auto [w, h] = table.sizes()[i];
        const std::string id = printable(table.id(i));
        if (const std::optional<Pose> &pose = page.poses[i])
            print_row(id, fmt::format("{:.4f}", pose->cx), fmt::format("{:.4f}", pose->cy), w, h,
                      fmt::format("{:.8f}", pose->angle));
        else
            print_row(id, "-", "-", w, h, "left out");
    }
}

} // namespace snug::tool
