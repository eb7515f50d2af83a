#include "rects/report.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {

void print_text(std::FILE *out, const SizeTable &table, const Layout &layout) {
    constexpr size_t kWidestIdColumn = 40;
    size_t id_width = 2;
    for (size_t i = 0; i < layout.size(); ++i)
        id_width = std::max(id_width, std::min(table.id(i).size(), kWidestIdColumn));
    int32_t longest = 0;
    for (size_t i = 0; i < layout.pages().size(); ++i) {
        const Size page = layout.pages()[i];
        longest = std::max({longest, page.w, page.h});
        fmt::print(out, "page {}: {}x{}\n", i, page.w, page.h);
    }
    const size_t width = std::to_string(longest).size() + 2;
    const auto print_row = [&](std::string_view id, auto page, auto x, auto y, auto w, auto h,
                               std::string_view rotated) {
        fmt::print(out, "{:{}} {:>5} {:>{}} {:>{}} {:>{}} {:>{}}  {}\n", id, id_width, page, x, width, y,
                   width, w, width, h, width, rotated);
    };
    fmt::print(out, "\n");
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

} // namespace snug::tool
