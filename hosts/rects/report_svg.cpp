// Pages are red and items cover them in cool colours, so what is still red is waste.
#include "hosts/rects/report.h"

#include "support/text.h"
#include "support/xml.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace snug::tool {
namespace {

constexpr std::array kItemColours{"#cfe3f5", "#a9cce8", "#86b4db", "#bfe3dd",
                                  "#93cfc4", "#d3d9f2", "#b1bce6", "#e2edf3"};
constexpr const char *kWasteColour = "#e5252a";
constexpr double kPictureWidth = 1000;

std::string xml_text(std::string_view text) {
    pugi::xml_document document;
    pugi::xml_node node = document.append_child(pugi::node_pcdata);
    node.set_value(printable(text).c_str());
    return print_xml(node, pugi::format_raw);
}

// Pages stand in a grid of equal cells, each under its caption.
struct Grid {
    explicit Grid(std::span<const Size> pages) : columns(size_t(std::ceil(std::sqrt(double(pages.size()))))) {
        for (const Size page : pages) largest = {std::max(largest.w, page.w), std::max(largest.h, page.h)};
        margin = std::max(largest.w, largest.h) / 40.0;
        cell_w = std::max<double>(largest.w, 16 * margin) + margin;
        cell_h = largest.h + 2 * margin;
        width = double(columns) * cell_w + margin;
        height = std::ceil(double(pages.size()) / double(columns)) * cell_h + margin;
    }

    size_t columns;
    Size largest{};
    double margin, cell_w, cell_h, width, height;
};

// Where an item lies: the attributes of its rectangle, and what its title adds.
struct Outline {
    std::string attributes, note;
};

std::string draw_pages(const SizeTable &table, std::span<const Size> pages,
                       const std::vector<std::vector<size_t>> &items_on,
                       const std::function<Outline(size_t)> &outline_of) {
    const Grid grid(pages);
    std::string svg;
    const auto out = std::back_inserter(svg);
    const double scale = kPictureWidth / std::max(grid.width, grid.height);
    fmt::format_to(out,
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0f}\" height=\"{:.0f}\" viewBox=\"0 "
                   "0 {:.3f} {:.3f}\" font-family=\"sans-serif\" font-size=\"{:.3f}\">\n"
                   "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
                   grid.width * scale, grid.height * scale, grid.width, grid.height, 0.8 * grid.margin);
    for (size_t number = 0; number < items_on.size(); ++number) {
        const Size page = pages[number];
        double covered = 0;
        for (const size_t i : items_on[number]) covered += double(table.sizes()[i].w) * table.sizes()[i].h;
        const size_t row = number / grid.columns;
        fmt::format_to(out,
                       "<g transform=\"translate({:.3f} {:.3f})\">\n<text y=\"{:.3f}\">page {}: {}x{}, "
                       "{:.2f}% waste</text>\n"
                       "<rect width=\"{}\" height=\"{}\" fill=\"{}\"/>\n<g stroke=\"#33506b\" "
                       "stroke-width=\"{:.4f}\">\n",
                       grid.margin + double(number % grid.columns) * grid.cell_w,
                       2 * grid.margin + double(row) * grid.cell_h, -0.4 * grid.margin, number, page.w,
                       page.h, 100 * (1 - covered / page.w / page.h), page.w, page.h, kWasteColour,
                       std::min(0.5 / scale, std::sqrt(covered / double(items_on[number].size() + 1)) / 30));
        for (const size_t i : items_on[number]) {
            const auto [w, h] = table.sizes()[i];
            const Outline outline = outline_of(i);
            // Equal sizes get equal colours.
            const size_t colour =
                size_t(std::min(w, h) * 3 + std::max(w, h) * 5 + w * int64_t{h} / 8) % kItemColours.size();
            fmt::format_to(out, "<rect {} fill=\"{}\"><title>{}: {}x{}{}</title></rect>\n",
                           outline.attributes, kItemColours[colour],
                           table.has_ids() ? xml_text(table.id(i)) : table.id(i), w, h, outline.note);
        }
        svg += "</g></g>\n";
    }
    svg += "</svg>\n";
    return svg;
}

} // namespace

std::string draw_svg(const SizeTable &table, const Layout &layout) {
    std::vector<std::vector<size_t>> items_on(layout.pages().size());
    for (size_t i = 0; i < layout.size(); ++i)
        if (layout[i].page >= 0) items_on[size_t(layout[i].page)].push_back(i);
    return draw_pages(table, layout.pages(), items_on, [&](size_t item) {
        const auto [w, h] = table.sizes()[item];
        const Placement &at = layout[item];
        return Outline{fmt::format(R"(x="{}" y="{}" width="{}" height="{}")", at.x, at.y, at.rotated ? h : w,
                                   at.rotated ? w : h),
                       at.rotated ? ", rotated" : ""};
    });
}

std::string draw_svg(const SizeTable &table, const TiltedPage &page) {
    std::vector<std::vector<size_t>> items_on(page.pages().size());
    for (size_t i = 0; i < page.poses.size(); ++i)
        if (page.poses[i]) items_on[0].push_back(i);
    return draw_pages(table, page.pages(), items_on, [&](size_t item) {
        const auto [w, h] = table.sizes()[item];
        const auto [cx, cy, angle] = *page.poses[item];
        return Outline{
            fmt::format(
                R"svg(x="{}" y="{}" width="{}" height="{}" transform="translate({:.4f} {:.4f}) rotate({:.8f})")svg",
                -w / 2.0, -h / 2.0, w, h, cx, cy, angle),
            fmt::format(", at {:.2f} degrees", angle)};
    });
}

bool is_layout_svg(std::string_view text) {
    const auto has_all = [&](auto... parts) { return (contains(text, parts) && ...); };
    return text.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\" width=") &&
           has_all(" font-family=\"sans-serif\" font-size=",
                   ">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n") &&
           (has_all("% waste</text>\n") || text.ends_with("\"#fff\"/>\n</svg>\n")) &&
           text.ends_with("</svg>\n");
}

} // namespace snug::tool
