#include "base/sort.h"

#include <array>
#include <bit>
#include <utility>

namespace snug::detail {
namespace {

constexpr size_t kInsertionSortLimit = 48;

void insertion_sort(std::span<Keyed> entries) {
    for (size_t i = 1; i < entries.size(); ++i) {
        const Keyed entry = entries[i];
        size_t slot = i;
        for (; slot > 0 && entries[slot - 1].key < entry.key; --slot) entries[slot] = entries[slot - 1];
        entries[slot] = entry;
    }
}

} // namespace

void sort_falling(std::span<Keyed> entries, Arena &arena) {
    if (entries.size() <= kInsertionSortLimit) return insertion_sort(entries);
    const Arena::Scope scope(arena);
    const std::span<Keyed> scratch = arena.take<Keyed>(entries.size());
    if (!arena.failed()) sort_falling(entries, scratch);
}

void sort_falling(std::span<Keyed> entries, std::span<Keyed> scratch) {
    if (entries.size() <= kInsertionSortLimit) return insertion_sort(entries);
    std::span<Keyed> from = entries;
    std::span<Keyed> to = scratch.first(entries.size());
    uint64_t varying = 0;
    for (const Keyed &entry : entries) varying |= entry.key ^ entries[0].key;
    while (varying != 0) {
        const int shift = std::countr_zero(varying);
        const auto digit = [shift](const Keyed &entry) { return uint8_t(~entry.key >> shift); };
        std::array<uint32_t, 256> starts{};
        for (const Keyed &entry : from) ++starts[digit(entry)];
        uint32_t total = 0;
        for (uint32_t &start : starts) total += std::exchange(start, total);
        for (const Keyed &entry : from) to[starts[digit(entry)]++] = entry;
        std::swap(from, to);
        varying &= ~(uint64_t{0xff} << shift);
    }
    if (from.data() != entries.data()) std::ranges::copy(from, entries.begin());
}

} // namespace snug::detail
