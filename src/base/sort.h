#pragma once

#include "base/arena.h"

#include <cstdint>

namespace snug::detail {

struct Keyed {
    uint64_t key;
    uint32_t index;
};

// Stable, by falling key, in linear time. Leaves the order as it is if memory runs out.
void sort_falling(std::span<Keyed> entries, Arena &arena);
// With scratch space at least as long as `entries`.
void sort_falling(std::span<Keyed> entries, std::span<Keyed> scratch);

// By rising key(item), which must differ between items that are not interchangeable. It is a third of the
// code of std::sort, and for where speed matters little.
template <class T, class Key> void heap_sort(std::span<T> items, Key key) {
    const auto is_before = [key](const T &a, const T &b) { return key(a) < key(b); };
    std::make_heap(items.data(), items.data() + items.size(), is_before);
    std::sort_heap(items.data(), items.data() + items.size(), is_before);
}

} // namespace snug::detail
