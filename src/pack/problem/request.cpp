#include "pack/problem/request.h"

#include "base/heap.h"
#include "base/sort.h"

namespace snug::detail {
namespace {

constexpr int64_t kMaxArea = int64_t{1} << 56;

Failure check_sizes(const Request &request) {
    const Size box = request.rules.box_of(request.rules.limit);
    const Size room{box.w - request.options.gap, box.h - request.options.gap};
    int64_t total = 0;
    for (size_t i = 0; i < request.sizes.size(); ++i) {
        const Size size = request.sizes[i];
        if (const Failure failure = check_size(size, i)) return failure;
        if (!fits(size, room) && area(size) > 0 && !(request.may_turn(i) && fits(transposed(size), room)))
            return {SNUG_ERROR_ITEM_TOO_LARGE, "an item is larger than the page", i};
        total += area(request.with_gap(size));
        if (total > kMaxArea) return {SNUG_ERROR_TOO_MANY_ITEMS, "the items' total area is over 2^56", i};
    }
    return {};
}

Failure check_custom_order(const Request &request, Arena &arena) {
    if (!request.options.custom_order) return {};
    const Arena::Scope scope(arena);
    const std::span<bool> seen = arena.take<bool>(request.sizes.size(), false);
    if (arena.failed()) return kOutOfMemory;
    for (const size_t item : std::span(request.options.custom_order, request.sizes.size())) {
        if (item >= seen.size() || seen[item])
            return {SNUG_ERROR_INVALID_ARGUMENT, "custom_order must list every item once"};
        seen[item] = true;
    }
    return {};
}

Failure number_groups(Request &request, Arena &arena) {
    const uint32_t *groups = request.options.groups;
    if (!groups) return {};
    request.group_of_item = arena.take<uint32_t>(request.sizes.size(), 0);
    uint32_t count = 0;
    {
        const Arena::Scope scope(arena);
        List<Keyed> members(arena, request.sizes.size());
        if (arena.failed()) return kOutOfMemory;
        for (uint32_t i = 0; i < request.sizes.size(); ++i)
            if (groups[i] != 0) members.push({groups[i], i});
        sort_falling(members.span(), arena);
        for (size_t i = 0; i < members.size(); ++i) {
            count += uint32_t(i == 0 || members[i].key != members[i - 1].key);
            request.group_of_item[members[i].index] = count;
        }
    }
    request.page_of_group = arena.take<int32_t>(count + 1, -1);
    return arena.failed() ? kOutOfMemory : Failure{};
}

} // namespace

Failure check_call(const Size *sizes, size_t count, const snug_pack_options &options) {
    if (count > SNUG_MAX_ITEMS) return {SNUG_ERROR_TOO_MANY_ITEMS, "there are more than 16000000 items"};
    if (!sizes && count > 0) return {SNUG_ERROR_INVALID_ARGUMENT, "sizes is null, but count is not 0"};
    if (!is_valid(options.allocator))
        return {SNUG_ERROR_INVALID_ARGUMENT, "the allocator needs both functions"};
    return {};
}

SNUG_COLD Failure prepare(Request &request, Arena &arena) {
    if (const Failure failure = read_rules(request.options, request.rules)) return failure;
    if (const Failure failure = check_sizes(request)) return failure;
    if (const Failure failure = check_custom_order(request, arena)) return failure;
    if (const Failure failure = number_groups(request, arena)) return failure;
    return read_pins(request, arena);
}

} // namespace snug::detail
