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

} // namespace snug::detail
