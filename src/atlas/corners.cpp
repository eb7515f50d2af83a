#include "atlas/corners.h"

#include "base/probing.h"
#include "base/random.h"

#include <bit>

namespace snug::detail {
namespace {

uint64_t point_of(const Node &cell, uint32_t corner) {
    const auto x = uint64_t(cell.x + ((corner & 1) != 0 ? cell.w : 0));
    const auto y = uint64_t(cell.y + ((corner & 2) != 0 ? cell.h : 0));
    return (uint64_t{cell.layer} << 32 | y << 16 | x) * 4;
}

uint64_t key_of(const Node *nodes, uint32_t entry) {
    return point_of(nodes[entry / 4], entry % 4) + entry % 4;
}

} // namespace

bool Corners::reset(size_t most_cells) {
    if (!slots_.grow_to(std::bit_ceil(6 * most_cells))) return false;
    std::ranges::fill(slots_.span(), 0U);
    return true;
}

size_t Corners::home(uint64_t key) const { return size_t(scramble(key)) & (slots_.size() - 1); }

void Corners::insert(const Node *nodes, NodeId cell) {
    for (uint32_t entry = 4 * cell; entry < 4 * cell + 4; ++entry) {
        size_t slot = home(key_of(nodes, entry));
        while (slots_[slot] != 0) slot = after(slot);
        slots_[slot] = entry;
    }
}

void Corners::erase(const Node *nodes, NodeId cell) {
    for (uint32_t entry = 4 * cell; entry < 4 * cell + 4; ++entry) {
        size_t slot = home(key_of(nodes, entry));
        while (slots_[slot] != entry) slot = after(slot);
        erase_probed(slots_.span(), slot, [&](uint32_t other) { return home(key_of(nodes, other)); });
    }
}

NodeId Corners::find(const Node *nodes, NodeId cell, uint32_t ours, uint32_t theirs) const {
    const uint64_t key = point_of(nodes[cell], ours) + theirs;
    size_t slot = home(key);
    while (slots_[slot] != 0 && key_of(nodes, slots_[slot]) != key) slot = after(slot);
    return slots_[slot] / 4;
}

} // namespace snug::detail
