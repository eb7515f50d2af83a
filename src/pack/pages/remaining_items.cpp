#include "pack/pages/remaining_items.h"

#include "base/sort.h"

#include <numeric>
#include <tuple>
#include <utility>

namespace snug::detail {
namespace {

// The first from `index` on that is not gone. It shortens the way for the next call, as union-find does.
template <class IsGone> uint32_t skip_gone(std::span<uint32_t> skip_to, size_t index, IsGone is_gone) {
    size_t found = std::min(index, skip_to.size());
    while (found < skip_to.size() && is_gone(found)) found = skip_to[found];
    while (index < found) index = std::exchange(skip_to[index], uint32_t(found));
    return uint32_t(found);
}

} // namespace

RemainingItems::RemainingItems(const Request &request, const Pool &pool, Arena &arena)
    : pool_(pool), left_(arena.take<uint16_t>(pool.kinds.size())), area_left_(pool.item_area),
      items_left_(pool.item_count) {
    List<uint32_t> loose(arena, pool.kinds.size());
    skip_to_kind_ = arena.take<uint32_t>(pool.kinds.size());
    if (arena.failed()) return;
    std::iota(skip_to_kind_.begin(), skip_to_kind_.end(), 1U);
    for (uint32_t i = 0; i < pool.kinds.size(); ++i) {
        left_[i] = pool.kinds[i].count;
        if (pool.kinds[i].group == 0) loose.push(i);
    }
    loose_ = loose.span();
    if (loose_.size() < pool.kinds.size()) gather_groups(request, arena);
}

SNUG_COLD void RemainingItems::gather_groups(const Request &request, Arena &arena) {
    grouped_ = arena.take<uint32_t>(pool_.kinds.size() - loose_.size());
    groups_ = List<Group>(arena, request.page_of_group.size());
    skip_to_ = arena.take<uint32_t>(request.page_of_group.size());
    const Arena::Scope scope(arena);
    List<Keyed> order(arena, grouped_.size());
    if (arena.failed()) return;
    for (uint32_t i = 0; i < pool_.kinds.size(); ++i)
        if (pool_.kinds[i].group != 0) order.push({pool_.kinds[i].group, i});
    sort_falling(order.span(), arena);
    for (uint32_t i = 0; i < order.size(); ++i) {
        const Kind &kind = pool_.kinds[order[i].index];
        if (i == 0 || order[i].key != order[i - 1].key)
            groups_.push({0, i, i, request.page_of_group[kind.group]});
        groups_.back().area += area(kind.size) * kind.count;
        ++groups_.back().end;
        grouped_[i] = order[i].index;
    }
    heap_sort(groups_.span(), [](const Group &g) { return std::tuple(uint32_t(g.page), -g.area, g.first); });
    tied_count_ = size_t(std::ranges::count_if(groups_, [](const Group &g) { return g.page >= 0; }));
    std::iota(skip_to_.begin(), skip_to_.end(), 1U);
}

void RemainingItems::remove(uint32_t kind, uint16_t count) {
    assert(count <= left_[kind]);
    left_[kind] -= count;
    items_left_ -= count;
    area_left_ -= area(pool_.kinds[kind].size) * count;
    used_up_ += size_t(left_[kind] == 0 && pool_.kinds[kind].group == 0);
}

SNUG_COLD void RemainingItems::list_all(List<Kind> &out) const {
    for (uint32_t i = 0; i < left_.size(); ++i)
        if (left_[i] > 0) out.push(pool_.listed(i, left_[i]));
}

void RemainingItems::drop_used_up() {
    const auto end =
        std::remove_if(loose_.begin(), loose_.end(), [&](uint32_t kind) { return left_[kind] == 0; });
    loose_ = {loose_.begin(), end};
    used_up_ = 0;
}

SNUG_COLD void RemainingItems::list_loose(size_t wanted, Size box, bool in_order, List<Kind> &out) {
    if (2 * used_up_ > loose_.size()) drop_used_up();
    int64_t listed_area = 0;
    const auto add = [&](uint32_t kind) {
        const int64_t one = area(pool_.kinds[kind].size);
        if (left_[kind] == 0) return;
        out.push(pool_.listed(kind, uint16_t(std::clamp<int64_t>(area(box) / one, 1, left_[kind]))));
        listed_area += one * out.back().count;
    };
    const size_t from_front = in_order || loose_.size() - used_up_ <= wanted ? wanted : wanted / 2;
    size_t front = 0;
    while (front < loose_.size() && (out.size() < from_front || listed_area < 2 * area(box)))
        add(loose_[front++]);

    // The front is read again for every page, so its used-up kinds go at once.
    const size_t dropped = front - out.size();
    for (size_t i = 0; i < out.size(); ++i) loose_[dropped + i] = out[i].source;
    const std::span<const uint32_t> rest = loose_.subspan(front);
    loose_ = loose_.subspan(dropped);
    used_up_ -= dropped;
    if (in_order) return;
    const size_t stride = rest.size() / (wanted / 2) + 1;
    for (size_t i = sample_offset_++ % stride; i < rest.size(); i += stride) add(rest[i]);
}

SNUG_COLD std::optional<uint32_t> RemainingItems::first_loose_beyond(Size box) {
    for (uint32_t &i = checked_for_length_; i < left_.size(); ++i)
        if (left_[i] > 0 && pool_.kinds[i].group == 0 && !fits(pool_.kinds[i], box)) return i;
    return std::nullopt;
}

SNUG_COLD std::span<const RemainingItems::Group> RemainingItems::groups_tied_to(int32_t page) const {
    const std::span<const Group> tied = tied_groups();
    return {std::ranges::lower_bound(tied, page, {}, &Group::page),
            std::ranges::upper_bound(tied, page, {}, &Group::page)};
}

SNUG_COLD size_t RemainingItems::next_free_group(size_t index) {
    const std::span<const Group> groups = free_groups();
    return skip_gone(skip_to_.first(groups.size()), index,
                     [&](size_t i) { return left_[grouped_[groups[i].first]] == 0; });
}

uint32_t RemainingItems::skip_to_loose(uint32_t kind) {
    return skip_gone(skip_to_kind_, kind, [&](size_t i) { return !is_loose(i); });
}

SNUG_COLD void RemainingItems::list_group(const Group &group, List<Kind> &out) const {
    for (uint32_t i = group.first; i < group.end; ++i)
        out.push(pool_.listed(grouped_[i], left_[grouped_[i]]));
}

} // namespace snug::detail
