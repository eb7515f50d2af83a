#include "tilt/pages.h"

#include "base/integer.h"

namespace snug::detail::tilt {

// Carver's condition (American Mathematical Monthly, 1957).
bool fits_tilted(Size item, Size room) {
    if (fits(item, room) || fits(transposed(item), room)) return true;
    const auto [thickness, length] = std::minmax(item.w, item.h);
    if (thickness >= std::min(room.w, room.h) || length <= std::max(room.w, room.h)) return false;
    const double by_sum = double(room.w + room.h) / (length + thickness);
    const double by_difference = double(room.w - room.h) / (length - thickness);
    return by_sum * by_sum + by_difference * by_difference >= 2 - 1e-12;
}

Pages::Pages(std::span<const Size> items, const PageRules &rules, const snug_pack_options &options)
    : items_(items), rules_(rules), gap_(options.gap), border_(options.border) {
    // Half a gap around each item is its own. Its corners make a circle, a little over 3/4 of a square.
    const int64_t gap = gap_;
    for (const Size item : items) {
        const int64_t own = area(item) + gap * (item.w + item.h) + gap * gap * 3 / 4;
        pool_.item_area = std::min(pool_.item_area + own, kAnyArea / 2);
        thickest_[1] = std::max(thickest_[1], std::min(item.w, item.h));
        if (thickest_[1] > thickest_[0]) std::swap(thickest_[0], thickest_[1]);
    }
    pool_.least_box = {thickest_[0] + gap_, thickest_[0] + gap_};
}

const char *Pages::obstacle_to(Size page) const {
    const Size room = room_in(page);
    if (area(rules_.box_of(page)) < pool_.item_area) return "the items need more area than the page has";
    if (!std::ranges::all_of(items_, [&](Size item) { return fits_tilted(item, room); }))
        return "an item is larger than the page at every angle";
    // The circles inside the two thickest items are furthest apart in opposite corners. All is doubled here.
    const int64_t both = thickest_[0] + thickest_[1];
    const Size apart{int32_t(2 * room.w - both), int32_t(2 * room.h - both)};
    const int64_t needed = both + 2 * gap_;
    if (thickest_[1] > 0 && int64_t{apart.w} * apart.w + int64_t{apart.h} * apart.h < needed * needed)
        return "the two thickest items cannot share the page";
    return nullptr;
}

std::optional<Size> Pages::about(int32_t width, int64_t most_area) const {
    most_area = std::min(most_area, area(rules_.limit));
    const std::optional<Size> page =
        rules_.page_within(most_area, std::max(width - rules_.padding, 1), pool_);
    return page && area(*page) <= most_area && !obstacle_to(*page) ? page : std::nullopt;
}

std::optional<Size> Pages::any(int64_t most_area, Random &random) const {
    if (rules_.fixed_width || rules_.fixed_height || rules_.square) return about(rules_.limit.w, most_area);
    most_area = std::min(most_area, area(rules_.limit));
    const int32_t least_side = rules_.round_up(thickest_[0] + 2 * border_);
    const auto widest = int32_t(std::min<int64_t>(rules_.limit.w, most_area / least_side));
    if (widest < least_side) return std::nullopt;
    // Shapes near a square are the most likely; then all widths are tried in turn.
    const auto middle = int32_t(std::clamp<int64_t>(floor_sqrt(most_area), least_side, widest));
    int32_t first = middle;
    for (int tries = 0; tries < 8; ++tries) {
        const int32_t spread = random.one_in(4) ? 16 : 6;
        first = random.one_in(2) ? random.between(std::max(least_side, middle * 4 / spread), middle)
                                 : random.between(middle, std::min(widest, middle * spread / 4));
        if (const std::optional<Size> page = about(first, most_area)) return page;
    }
    const int32_t count = widest - least_side + 1;
    for (int32_t i = 0; i < count; ++i)
        if (const auto page = about(least_side + (first - least_side + i) % count, most_area)) return page;
    return std::nullopt;
}

int64_t Pages::least_area(int64_t found_area) const {
    // An upright long item may excuse a page from the aspect limit, so the bound does without the limit.
    Pages relaxed = *this;
    relaxed.rules_.max_aspect = 0;
    Random random;
    if (!relaxed.any(found_area - 1, random)) return found_area;
    int64_t least = 0;
    for (const Size item : items_) least += area(item);
    // With a choice of shapes, nearly every area is some page's, and trying them all would gain little.
    const bool has_one_shape = rules_.fixed_width || rules_.fixed_height || rules_.square;
    while (has_one_shape && least < found_area) {
        const int64_t middle = (least + found_area) / 2;
        if (relaxed.any(middle, random))
            found_area = middle;
        else
            least = middle + 1;
    }
    return least;
}

} // namespace snug::detail::tilt
