#include "pack/problem/output.h"

#include "base/heap.h"

#include <new>

namespace snug::detail {
namespace {

// The head of the one block that a layout owns. Its arrays follow.
struct alignas(double) Storage {
    snug_allocator allocator;
    size_t bytes;
};

constexpr snug_placement kLeftOut{0, 0, -1, false};

// An item that takes no room goes in a corner of its group's page.
SNUG_COLD void place_empty_items(const Request &request, std::span<int32_t> page_of_group, snug_layout &out) {
    const auto is_empty = [&](size_t item) { return area(request.sizes[item]) == 0; };
    for (size_t i = 0; i < request.group_of_item.size(); ++i)
        if (request.group(i) != 0 && (!is_empty(i) || out.placements[i].page >= 0))
            page_of_group[request.group(i)] = out.placements[i].page;
    const int32_t border = request.options.border;
    for (size_t i = 0; i < request.sizes.size(); ++i) {
        snug_placement &placement = out.placements[i];
        if (placement.page < 0 && is_empty(i) && page_of_group[request.group(i)] >= 0)
            placement = {border, border, page_of_group[request.group(i)], false};
        out.left_out_count += size_t(placement.page < 0);
    }
}

} // namespace

SNUG_COLD std::byte *allocate_storage(const snug_allocator &allocator, size_t bytes, void *&storage) {
    auto *block = static_cast<std::byte *>(heap_allocate(allocator, sizeof(Storage) + bytes));
    if (!block) return nullptr;
    storage = new (block) Storage{allocator, sizeof(Storage) + bytes};
    return block + sizeof(Storage);
}

SNUG_COLD bool allocate_layout(const Request &request, size_t page_count, snug_layout &out) {
    const size_t placement_bytes = request.sizes.size() * sizeof(snug_placement);
    std::byte *arrays = allocate_storage(request.options.allocator,
                                         placement_bytes + page_count * sizeof(snug_size), out.storage);
    if (!arrays) return false;
    out.placements = reinterpret_cast<snug_placement *>(arrays);
    out.pages = reinterpret_cast<snug_size *>(arrays + placement_bytes);
    out.page_count = page_count;
    return true;
}

void release_storage(void *storage) {
    if (!storage) return;
    const Storage head = *static_cast<Storage *>(storage);
    heap_release(head.allocator, storage, head.bytes);
}

double waste_of(const Request &request, int64_t page_area, int64_t left_out_area) {
    int64_t placed = -left_out_area;
    for (const Size size : request.sizes) placed += area(size);
    return double(page_area - placed) / double(page_area);
}

Failure write_layout(const Request &request, const Inventory &inventory, const Solution &solution,
                     snug_layout &out, Arena &arena) {
    const std::span<uint16_t> taken = arena.take<uint16_t>(inventory.pool.kinds.size(), 0);
    const std::span<int32_t> page_of_group = arena.take<int32_t>(request.page_of_group.size() + 1, 0);
    if (arena.failed() || !allocate_layout(request, solution.pages.size(), out)) return kOutOfMemory;

    const bool all_are_in_runs =
        solution.left_out_area == 0 && inventory.pool.item_count == request.sizes.size();
    if (!all_are_in_runs) std::fill_n(out.placements, request.sizes.size(), kLeftOut);
    const int32_t border = request.options.border;
    size_t next_run = 0;
    for (size_t page = 0; page < solution.pages.size(); ++page) {
        out.pages[page] = solution.pages[page].size;
        for (; next_run < solution.pages[page].runs_end; ++next_run) {
            const Run &run = solution.runs[next_run];
            const Kind &kind = inventory.pool.kinds[run.kind];
            const Size size = transposed(kind.size, run.turned);
            snug_placement at{run.x + border, run.y + border, int32_t(page), false};
            for (const uint32_t item : inventory.members.subspan(kind.source + taken[run.kind], run.count)) {
                at.rotated = kind.turnable && request.sizes[item].w + request.options.gap != size.w;
                out.placements[item] = at;
                (run.vertical ? at.y : at.x) += run.vertical ? size.h : size.w;
            }
            taken[run.kind] += run.count;
        }
    }
    for (const snug_pin &pin : std::span(request.options.pins, request.options.pin_count))
        out.placements[pin.item] = pin.at;
    if (!all_are_in_runs) place_empty_items(request, page_of_group, out);
    out.waste = waste_of(request, solution.page_area, solution.left_out_area);
    return {};
}

} // namespace snug::detail

void snug_layout_free(snug_layout *layout) {
    if (!layout) return;
    snug::detail::release_storage(layout->storage);
    *layout = {};
    layout->error_item = SNUG_NO_ITEM;
}
