#include "pack/pages/first_fit.h"

#include <utility>

namespace snug::detail {

FirstFit::FirstFit(std::span<const Kind> kinds, const Kernels &kernels, Arena &arena)
    : pool_(kinds, {}), free_(arena, kernels, pool_.item_count), runs_(arena, pool_.item_count),
      left_(arena.take<uint16_t>(kinds.size())), skip_to_(arena.take<uint32_t>(kinds.size())) {
    if (arena.failed()) return;
    for (uint32_t i = 0; i < kinds.size(); ++i) {
        left_[i] = kinds[i].count;
        skip_to_[i] = i + 1;
    }
}

uint32_t FirstFit::next_left(uint32_t from) {
    uint32_t found = from;
    while (found < left_.size() && left_[found] == 0) found = skip_to_[found];
    while (from < found) from = std::exchange(skip_to_[from], found);
    return found;
}

// Most kinds are passed over by their area, and most others by a side.
std::optional<FreeRects::Spot> FirstFit::find_next(uint32_t &kind) {
    int64_t largest = 0;
    int32_t thickest = 0;
    Size reach{};
    for (size_t i = 0; i < free_.size(); ++i) {
        const Rect rect = free_[i];
        largest = std::max(largest, area(rect));
        thickest = std::max(thickest, std::min(rect.w, rect.h));
        reach = {std::max(reach.w, rect.w), std::max(reach.h, rect.h)};
    }
    const std::span<const Kind> kinds = pool_.kinds;
    const auto is_too_large = [&](const Kind &each) { return area(each.size) > largest; };
    kind = uint32_t(std::ranges::partition_point(kinds.subspan(kind), is_too_large) - kinds.begin());
    for (kind = next_left(kind); kind < kinds.size(); kind = next_left(kind + 1)) {
        const Kind &item = kinds[kind];
        if (std::min(item.size.w, item.size.h) > thickest || !fits(item, reach)) continue;
        if (const auto spot = free_.find(item.size, item.turnable, FitRule::kShortSide)) return spot;
    }
    return std::nullopt;
}

std::span<const Run> FirstFit::fill(Size box) {
    runs_.clear();
    free_.reset(box, pool_.shortest);
    for (uint32_t i = 0; const std::optional<FreeRects::Spot> spot = find_next(i); --left_[i]) {
        runs_.push({pool_.kinds[i].source, spot->rect.x, spot->rect.y, 1, spot->turned, false});
        free_.occupy(spot->rect);
    }
    return runs_.span();
}

} // namespace snug::detail
