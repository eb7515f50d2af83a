#include "pack/problem/inventory.h"

#include "base/sort.h"

#include <bit>

namespace snug::detail {
namespace {

constexpr uint32_t kNoKind = UINT32_MAX;

// A kind that may turn is stored lying down, so that 3x5 and 5x3 are one kind.
Kind kind_of(const Request &request, size_t item, bool allow_turns) {
    const Size size = request.with_gap(request.sizes[item]);
    const bool turnable = allow_turns && size.w != size.h && request.may_turn(item);
    return {transposed(size, turnable && size.w < size.h), 0, request.group(item), 1, turnable};
}

// Finds equal kinds. It starts small, since most sets have few kinds, and a small table stays in the cache.
class KindTable {
  public:
    KindTable(Arena &arena, size_t most_kinds) : arena_(arena), kinds_(arena, most_kinds) {
        resize(std::bit_ceil(std::min<size_t>(4 * most_kinds + 4, 4096)));
    }

    // Returns the kind's number. Check the arena after each call.
    uint32_t count(const Kind &kind) {
        uint32_t &slot = slot_for(kind);
        if (slot != kNoKind && kinds_[slot].count < kMaxKindCount) {
            ++kinds_[slot].count;
            return slot;
        }
        slot = uint32_t(kinds_.size());
        kinds_.push(kind);
        if (2 * kinds_.size() > slots_.size()) resize(4 * slots_.size());
        return uint32_t(kinds_.size() - 1);
    }

    std::span<Kind> kinds() const { return kinds_.span(); }

  private:
    uint32_t &slot_for(const Kind &kind) {
        const uint64_t key =
            (uint64_t(kind.size.w) << 22 | uint64_t(kind.size.h)) + (uint64_t{kind.group} << 40);
        for (auto i = size_t(key * 0x9e3779b97f4a7c15 >> shift_);; i = (i + 1) & (slots_.size() - 1)) {
            if (slots_[i] == kNoKind) return slots_[i];
            const Kind &other = kinds_[slots_[i]];
            if (other.size.w == kind.size.w && other.size.h == kind.size.h && other.group == kind.group &&
                other.turnable == kind.turnable)
                return slots_[i];
        }
    }

    void resize(size_t size) {
        slots_ = arena_.take<uint32_t>(size, kNoKind);
        if (arena_.failed()) return;
        shift_ = 64 - std::countr_zero(size);
        for (uint32_t i = 0; i < kinds_.size(); ++i) slot_for(kinds_[i]) = i;
    }

    Arena &arena_;
    List<Kind> kinds_;
    std::span<uint32_t> slots_;
    int shift_ = 0;
};

void list_merged(const Request &request, bool allow_turns, List<Kind> &kinds, std::span<uint32_t> members,
                 Arena &arena) {
    const Arena::Scope scope(arena);
    const std::span<uint32_t> kind_of_item = arena.take<uint32_t>(request.sizes.size());
    KindTable table(arena, request.sizes.size());
    for (size_t i = 0; i < request.sizes.size() && !arena.failed(); ++i)
        kind_of_item[i] = request.needs_a_place(i) ? table.count(kind_of(request, i, allow_turns)) : kNoKind;
    const std::span<Kind> found = table.kinds();
    const std::span<Keyed> order = arena.take<Keyed>(found.size());
    if (arena.failed()) return;

    for (uint32_t i = 0; i < found.size(); ++i)
        order[i] = {uint64_t(area(found[i].size)) << 21 | uint64_t(found[i].size.h - 1), i};
    sort_falling(order, arena);
    uint32_t start = 0;
    for (const Keyed &entry : order) {
        found[entry.index].source = start;
        kinds.push(found[entry.index]);
        start += kinds.back().count;
    }
    for (uint32_t i = 0; i < kind_of_item.size(); ++i)
        if (kind_of_item[i] != kNoKind) members[found[kind_of_item[i]].source++] = i;
}

uint64_t order_key(Size size, snug_order order) {
    const auto pair = [](int64_t first, int32_t second) { return uint64_t(first) << 21 | uint64_t(second); };
    switch (order) {
    case SNUG_ORDER_AREA: return pair(area(size), size.h);
    case SNUG_ORDER_HEIGHT: return pair(size.h, size.w);
    case SNUG_ORDER_WIDTH: return pair(size.w, size.h);
    case SNUG_ORDER_LONG_SIDE: return pair(std::max(size.w, size.h), std::min(size.w, size.h));
    case SNUG_ORDER_PERIMETER: return pair(size.w + size.h, size.h);
    case SNUG_ORDER_INPUT: break;
    }
    return 0;
}

SNUG_COLD void list_in_order(const Request &request, bool allow_turns, snug_order by, List<Kind> &kinds,
                             std::span<uint32_t> members, Arena &arena) {
    const Arena::Scope scope(arena);
    List<Keyed> order(arena, request.sizes.size());
    if (arena.failed()) return;
    for (size_t i = 0; i < request.sizes.size(); ++i) {
        const size_t item = request.options.custom_order ? request.options.custom_order[i] : i;
        if (request.needs_a_place(item)) order.push({order_key(request.sizes[item], by), uint32_t(item)});
    }
    sort_falling(order.span(), arena);
    for (uint32_t i = 0; i < order.size(); ++i) {
        members[i] = order[i].index;
        kinds.push(kind_of(request, members[i], allow_turns));
        kinds.back().source = i;
    }
}

} // namespace

Inventory take_inventory(const Request &request, bool allow_turns, std::optional<snug_order> plain_order,
                         Arena &arena) {
    List<Kind> kinds(arena, request.sizes.size());
    const std::span<uint32_t> members = arena.take<uint32_t>(request.sizes.size());
    if (arena.failed()) return {};
    if (plain_order)
        list_in_order(request, allow_turns, *plain_order, kinds, members, arena);
    else
        list_merged(request, allow_turns, kinds, members, arena);
    return {Pool(kinds.span(), request.pins_on(0)), members};
}

} // namespace snug::detail
