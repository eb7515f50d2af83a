#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace snug::detail {

// Empties a slot of a linearly probed table, whose size is a power of two and whose empty slots are 0. Later
// entries move up, so no tombstones collect. home_of(entry) is where an entry's probe begins.
template <class HomeOf> void erase_probed(std::span<uint32_t> slots, size_t hole, HomeOf home_of) {
    const size_t mask = slots.size() - 1;
    for (size_t slot = (hole + 1) & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
        if (((slot - home_of(slots[slot])) & mask) < ((slot - hole) & mask)) continue;
        slots[hole] = slots[slot];
        hole = slot;
    }
    slots[hole] = 0;
}

} // namespace snug::detail
