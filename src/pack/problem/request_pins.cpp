#include "pack/problem/request.h"

#include "base/sort.h"

#include <array>

namespace snug::detail {
namespace {

constexpr int32_t kMaxPinnedPages = 65536;

Failure check_pin(const Request &request, const snug_pin &pin) {
    const snug_pack_options &options = request.options;
    if (pin.item >= request.sizes.size()) return {SNUG_ERROR_INVALID_ARGUMENT, "a pin names no item"};
    const auto fault = [&](snug_status status, const char *text) { return Failure{status, text, pin.item}; };
    if (request.is_pinned[pin.item]) return fault(SNUG_ERROR_CONTRADICTION, "an item is pinned twice");
    if (pin.at.page < 0 || pin.at.page >= kMaxPinnedPages)
        return fault(SNUG_ERROR_INVALID_ARGUMENT, "a pin's page must be between 0 and 65535");
    if (options.max_pages != 0 && pin.at.page >= options.max_pages)
        return fault(SNUG_ERROR_CONTRADICTION, "a pin lies beyond the last page allowed");
    if (pin.at.rotated && !request.may_turn(pin.item))
        return fault(SNUG_ERROR_CONTRADICTION, "a pin turns an item that may not be turned");
    const Size size = transposed(request.sizes[pin.item], pin.at.rotated);
    const Size limit = request.rules.limit;
    const int32_t border = area(size) > 0 ? options.border : 0;
    if (pin.at.x < border || pin.at.y < border || pin.at.x > limit.w - border - size.w ||
        pin.at.y > limit.h - border - size.h)
        return fault(SNUG_ERROR_CONTRADICTION, "a pinned item lies outside the page, or in its border");
    return {};
}

// The top edges that a sweep line crosses, counted in a Fenwick tree so that the check stays O(n log n).
class EdgeCounts {
  public:
    explicit EdgeCounts(std::span<int32_t> zeros) : tree_(zeros) {}

    void add(int32_t y, int32_t change) {
        for (auto i = size_t(y) + 1; i < tree_.size(); i += i & (~i + 1)) tree_[i] += change;
    }
    int32_t below(int32_t y) const {
        int32_t count = 0;
        for (auto i = size_t(y); i > 0; i &= i - 1) count += tree_[i];
        return count;
    }

  private:
    std::span<int32_t> tree_;
};

// One of two rectangles that overlap; rects.size() if none do.
size_t find_overlap(std::span<const Rect> rects, Arena &arena) {
    const Arena::Scope scope(arena);
    List<Keyed> events(arena, 2 * rects.size());
    List<int32_t> levels(arena, 2 * rects.size());
    EdgeCounts tops(arena.take<int32_t>(2 * rects.size() + 2, 0));
    EdgeCounts bottoms(arena.take<int32_t>(2 * rects.size() + 2, 0));
    if (arena.failed()) return rects.size();
    for (uint32_t i = 0; i < rects.size(); ++i) {
        events.push({~(2 * uint64_t(rects[i].x) + 1), i});
        events.push({~(2 * uint64_t(rects[i].x + rects[i].w)), i});
        levels.append(std::array{rects[i].y, rects[i].y + rects[i].h});
    }
    sort_falling(events.span(), arena);
    heap_sort(levels.span(), [](int32_t y) { return y; });
    const auto rank = [&](int32_t y) {
        return int32_t(std::ranges::lower_bound(levels, y) - levels.begin());
    };
    for (const Keyed &event : events) {
        const Rect rect = rects[event.index];
        const bool opens = (event.key & 1) == 0;
        const int32_t top = rank(rect.y);
        const int32_t bottom = rank(rect.y + rect.h);
        if (opens && tops.below(bottom) > bottoms.below(top + 1)) return event.index;
        tops.add(top, opens ? 1 : -1);
        bottoms.add(bottom, opens ? 1 : -1);
    }
    return rects.size();
}

} // namespace

std::span<const Rect> Request::pins_on(int32_t page) const {
    const auto [first, last] = std::equal_range(pin_pages.begin(), pin_pages.end(), page);
    return pin_rects.subspan(size_t(first - pin_pages.begin()), size_t(last - first));
}

SNUG_COLD Failure read_pins(Request &request, Arena &arena) {
    const std::span<const snug_pin> pins(request.options.pins, request.options.pin_count);
    if (pins.empty()) return {};
    if (pins.size() > request.sizes.size())
        return {SNUG_ERROR_INVALID_ARGUMENT, "there are more pins than items"};
    request.is_pinned = arena.take<bool>(request.sizes.size(), false);
    List<Keyed> by_page(arena, pins.size());
    if (arena.failed()) return kOutOfMemory;
    for (uint32_t i = 0; i < pins.size(); ++i) {
        const snug_pin &pin = pins[i];
        if (const Failure failure = check_pin(request, pin)) return failure;
        request.is_pinned[pin.item] = true;
        request.pinned_page_count = std::max(request.pinned_page_count, pin.at.page + 1);
        if (area(request.sizes[pin.item]) > 0) by_page.push({~uint64_t(pin.at.page), i});
        if (request.group(pin.item) == 0) continue;
        int32_t &page = request.page_of_group[request.group(pin.item)];
        if (page >= 0 && page != pin.at.page)
            return {SNUG_ERROR_CONTRADICTION, "items of one group are pinned to different pages", pin.item};
        page = pin.at.page;
    }

    sort_falling(by_page.span(), arena);
    request.pin_rects = arena.take<Rect>(by_page.size());
    request.pin_pages = arena.take<int32_t>(by_page.size());
    if (arena.failed()) return kOutOfMemory;
    for (size_t i = 0; i < by_page.size(); ++i) {
        const auto &[item, at] = pins[by_page[i].index];
        const Size size = request.with_gap(transposed(request.sizes[item], at.rotated));
        request.pin_rects[i] = {at.x - request.options.border, at.y - request.options.border, size.w, size.h};
        request.pin_pages[i] = at.page;
    }
    for (size_t first = 0; first < by_page.size();) {
        const std::span<const Rect> rects = request.pins_on(request.pin_pages[first]);
        const size_t found = find_overlap(rects, arena);
        if (arena.failed()) return kOutOfMemory;
        if (found < rects.size())
            return {SNUG_ERROR_CONTRADICTION,
                    "a pinned item overlaps another, or is closer to it than the gap",
                    pins[by_page[first + found].index].item};
        first += rects.size();
    }
    return {};
}

} // namespace snug::detail
