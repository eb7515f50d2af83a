#include "support/brute_force.h"

#include <algorithm>

namespace snug::test {
namespace {

bool has_allowed_rounding(int32_t side, const PackOptions &options) {
    return side % options.multiple == 0 && (!options.power_of_two || (side & (side - 1)) == 0);
}

// Any layout can be built by putting each item in turn in a corner of the stairs that enclose the earlier
// ones.
class StairSearch {
  public:
    StairSearch(std::span<const Size> sizes, const PackOptions &options, Size page)
        : options_(options), page_(page), box_{page.w - 2 * options.border + options.gap,
                                               page.h - 2 * options.border + options.gap} {
        spare_ = box_.w * box_.h;
        for (size_t i = 0; i < sizes.size(); ++i) {
            if (sizes[i].w == 0 || sizes[i].h == 0) continue;
            const Size size{sizes[i].w + options.gap, sizes[i].h + options.gap};
            items_.push_back({size, options.rotatable.empty() ? options.rotate : bool(options.rotatable[i])});
            spare_ -= size.w * size.h;
        }
    }

    bool succeeds() const {
        const auto fits = [&](const Item &item) {
            const auto [w, h] = item.size;
            return (w <= box_.w && h <= box_.h) || (item.may_turn && h <= box_.w && w <= box_.h);
        };
        return spare_ >= 0 && std::ranges::all_of(items_, fits) &&
               fill(std::vector<int32_t>(size_t(box_.w)), (1U << items_.size()) - 1, spare_, {0, 0});
    }

  private:
    struct Item {
        Size size;
        bool may_turn;
    };

    // A side may break the aspect limit only if it is the shortest that holds the longest item along it.
    bool is_allowed_length(int32_t side, int32_t other, int32_t longest_item) const {
        if (options_.max_aspect == 0 || options_.width != 0 || options_.height != 0 ||
            side <= options_.max_aspect * other)
            return true;
        int32_t forced = longest_item - options_.gap + 2 * options_.border;
        while (!has_allowed_rounding(forced, options_)) ++forced;
        return side == forced;
    }

    // `stairs` falls from left to right, and `spare` is the area above it that the other items do not need.
    // NOLINTNEXTLINE(misc-no-recursion)
    bool fill(const std::vector<int32_t> &stairs, unsigned unplaced, int32_t spare, Size longest) const {
        if (unplaced == 0)
            return is_allowed_length(page_.w, page_.h, longest.w) &&
                   is_allowed_length(page_.h, page_.w, longest.h);
        for (int32_t x = 0; x < box_.w; ++x) {
            const int32_t y = stairs[size_t(x)];
            if (x > 0 && stairs[size_t(x - 1)] == y) continue;
            for (size_t i = 0; i < 2 * items_.size(); ++i) {
                const Item &item = items_[i / 2];
                const Size size = i % 2 == 0 ? item.size : Size{item.size.h, item.size.w};
                if ((unplaced >> i / 2 & 1) == 0 || (i % 2 == 1 && !item.may_turn) || x + size.w > box_.w ||
                    y + size.h > box_.h)
                    continue;
                std::vector<int32_t> next = stairs;
                const int32_t left = spare + size.w * size.h - raise(next, x + size.w, y + size.h);
                if (left >= 0 && fill(next, unplaced & ~(1U << i / 2), left,
                                      {std::max(longest.w, size.w), std::max(longest.h, size.h)}))
                    return true;
            }
        }
        return false;
    }

    // Returns the area added.
    static int32_t raise(std::vector<int32_t> &stairs, int32_t width, int32_t height) {
        int32_t added = 0;
        for (int32_t &top : std::span(stairs).first(size_t(width))) {
            added += std::max(height - top, 0);
            top = std::max(top, height);
        }
        return added;
    }

    const PackOptions &options_;
    Size page_, box_;
    std::vector<Item> items_;
    int32_t spare_;
};

bool is_allowed_page(Size page, const PackOptions &options) {
    return has_allowed_rounding(page.w, options) && has_allowed_rounding(page.h, options) &&
           page.w <= options.max_width && page.h <= options.max_height &&
           (options.width == 0 || page.w == options.width) &&
           (options.height == 0 || page.h == options.height) && (!options.square || page.w == page.h) &&
           std::min(page.w, page.h) > 2 * options.border;
}

} // namespace

std::optional<int64_t> least_page_area(std::span<const Size> sizes, const PackOptions &options,
                                       int64_t most_area) {
    for (int32_t area = 1; area <= most_area; ++area) {
        for (int32_t w = 1; w <= area; ++w) {
            const Size page{w, area / w};
            if (area % w == 0 && is_allowed_page(page, options) &&
                StairSearch(sizes, options, page).succeeds())
                return area;
        }
    }
    return std::nullopt;
}

} // namespace snug::test
