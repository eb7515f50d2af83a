#include "support/checker.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>

namespace snug::test {
namespace {

int64_t area_of(Size size) { return int64_t{size.w} * size.h; }

Rect covered_by(Size size, Placement at) {
    return at.rotated ? Rect{at.x, at.y, size.h, size.w} : Rect{at.x, at.y, size.w, size.h};
}

// Goes down the page, comparing each rectangle with its two neighbours among those that its top edge meets.
bool any_closer_than(int32_t gap, std::vector<Rect> rects) {
    std::ranges::sort(rects, {}, &Rect::y);
    std::map<int32_t, int32_t> right_by_left;
    std::multimap<int32_t, int32_t> left_by_bottom;
    for (const Rect rect : rects) {
        while (!left_by_bottom.empty() && left_by_bottom.begin()->first <= rect.y) {
            right_by_left.erase(left_by_bottom.begin()->second);
            left_by_bottom.erase(left_by_bottom.begin());
        }
        const auto after = right_by_left.lower_bound(rect.x);
        if (after != right_by_left.end() && after->first < rect.x + rect.w + gap) return true;
        if (after != right_by_left.begin() && std::prev(after)->second > rect.x) return true;
        right_by_left[rect.x] = rect.x + rect.w + gap;
        left_by_bottom.emplace(rect.y + rect.h + gap, rect.x);
    }
    return false;
}

bool is_allowed_side(int32_t side, const PackOptions &options) {
    return side >= 1 && side % options.multiple == 0 && (!options.power_of_two || (side & (side - 1)) == 0);
}

// `forced` is how far one item or a pin must reach, with the border.
bool is_allowed_length(int32_t side, int32_t other, int32_t forced, const PackOptions &options) {
    if (options.max_aspect == 0 || options.width != 0 || options.height != 0 ||
        side <= options.max_aspect * other)
        return true;
    while (!is_allowed_side(forced, options)) ++forced;
    return side == forced;
}

std::string page_fault(Size page, const std::vector<Rect> &rects, Size forced, const PackOptions &options) {
    if (page.w > options.max_width || page.h > options.max_height) return "is over the limit";
    if ((options.width != 0 && page.w != options.width) || (options.height != 0 && page.h != options.height))
        return "is not of the fixed size";
    if (!is_allowed_side(page.w, options) || !is_allowed_side(page.h, options))
        return "has a side that is not rounded";
    if (options.square && page.w != page.h) return "is not square";
    if (!is_allowed_length(page.w, page.h, forced.w, options) ||
        !is_allowed_length(page.h, page.w, forced.h, options))
        return "is too long";
    const int32_t border = options.border;
    for (const Rect r : rects)
        if (r.x < border || r.y < border || r.x + r.w > page.w - border || r.y + r.h > page.h - border)
            return "has an item outside it";
    return any_closer_than(options.gap, rects) ? "has items closer than the gap" : "";
}

std::string item_fault(const Layout &layout, size_t i, const PackOptions &options,
                       std::map<uint32_t, int32_t> &page_of_group) {
    const Placement at = layout[i];
    if (at.page < -1 || at.page >= int32_t(layout.pages().size())) return "is on a page that does not exist";
    if (at.page == -1 && layout.pages().size() != size_t(options.max_pages))
        return "is left out for no reason";
    if (at.rotated && !(options.rotatable.empty() ? options.rotate : bool(options.rotatable[i])))
        return "is rotated";
    const uint32_t group = options.groups.empty() ? 0 : options.groups[i];
    if (group != 0 && page_of_group.try_emplace(group, at.page).first->second != at.page)
        return "is apart from its group";
    return {};
}

std::string figure_fault(const Layout &layout, std::span<const Size> sizes) {
    const Rank rank = rank_of(layout, sizes);
    int64_t placed = -rank.left_out_area;
    for (const Size size : sizes) placed += area_of(size);
    if (size_t(std::ranges::count(layout, -1, &Placement::page)) != layout.left_out_count())
        return "the count left out is wrong";
    if (rank.pages > 0 && std::abs(layout.waste() - (1 - double(placed) / double(rank.page_area))) > 1e-9)
        return "the waste is wrong";
    if (layout.left_out_count() > 0)
        return layout.proved_optimal() ? "a partial layout is called optimal" : "";
    if (layout.lower_bound_pages() > rank.pages || layout.lower_bound_area() > rank.page_area)
        return "a lower bound is above the layout";
    const bool meets_bounds =
        layout.lower_bound_pages() == rank.pages && layout.lower_bound_area() == rank.page_area;
    return layout.proved_optimal() == meets_bounds ? "" : "proved_optimal disagrees with the bounds";
}

} // namespace

std::string fault_in(const Layout &layout, std::span<const Size> sizes, const PackOptions &options) {
    if (!layout) return layout.error_text();
    if (layout.size() != sizes.size()) return "placements are missing";
    if (options.max_pages != 0 && layout.pages().size() > size_t(options.max_pages)) return "too many pages";

    std::vector<std::vector<Rect>> rects(layout.pages().size());
    std::vector<Size> forced(layout.pages().size(), {1, 1});
    const auto force = [&](int32_t page, int32_t w, int32_t h) {
        Size &size = forced[size_t(page)];
        size = {std::max(size.w, w), std::max(size.h, h)};
    };
    std::map<uint32_t, int32_t> page_of_group;
    for (size_t i = 0; i < sizes.size(); ++i) {
        if (const std::string fault = item_fault(layout, i, options, page_of_group); !fault.empty())
            return "item " + std::to_string(i) + " " + fault;
        if (layout[i].page < 0 || area_of(sizes[i]) == 0) continue;
        const Rect rect = rects[size_t(layout[i].page)].emplace_back(covered_by(sizes[i], layout[i]));
        force(layout[i].page, rect.w + 2 * options.border, rect.h + 2 * options.border);
    }
    for (const auto &[item, pin] : options.pins) {
        const Placement at = layout[item];
        if (at.x != pin.x || at.y != pin.y || at.page != pin.page || at.rotated != pin.rotated)
            return "a pinned item moved";
        const Rect rect = covered_by(sizes[item], at);
        if (area_of(sizes[item]) > 0)
            force(at.page, rect.x + rect.w + options.border, rect.y + rect.h + options.border);
    }
    for (size_t i = 0; i < rects.size(); ++i)
        if (const std::string fault = page_fault(layout.pages()[i], rects[i], forced[i], options);
            !fault.empty())
            return "page " + std::to_string(i) + " " + fault;
    return figure_fault(layout, sizes);
}

Rank rank_of(const Layout &layout, std::span<const Size> sizes) {
    Rank rank{0, layout.pages().size(), 0};
    for (size_t i = 0; i < layout.size(); ++i)
        rank.left_out_area += layout[i].page < 0 ? area_of(sizes[i]) : 0;
    for (const Size page : layout.pages()) rank.page_area += area_of(page);
    return rank;
}

std::ostream &operator<<(std::ostream &out, const Rank &rank) {
    return out << rank.left_out_area << " left out, " << rank.pages << " pages, area " << rank.page_area;
}

uint64_t fingerprint(const Layout &layout) {
    Hash hash;
    const auto add = [&](std::initializer_list<int32_t> values) {
        for (const int32_t value : values) hash.add(uint32_t(value));
    };
    for (const Size page : layout.pages()) add({page.w, page.h});
    for (const Placement &at : layout) add({at.x, at.y, at.page, int32_t(at.rotated)});
    return hash.value;
}

} // namespace snug::test
