#include "atlas/bins.h"

namespace snug::detail {
namespace {

constexpr int kLooksPerBin = 4; // keeps the time constant, though a fifth leaf might have held the item

// Calls `look` with each set bit from `first` on, until it returns a leaf.
template <size_t kWords, class Look>
NodeId first_found(const std::array<uint64_t, kWords> &mask, uint32_t first, Look look) {
    uint64_t wanted = ~uint64_t{0} << first % 64;
    for (uint32_t word = first / 64; word < kWords; ++word, wanted = ~uint64_t{0})
        for (uint64_t bits = mask[word] & wanted; bits != 0; bits &= bits - 1)
            if (const NodeId id = look(word * 64 + uint32_t(std::countr_zero(bits))); id != kNoNode)
                return id;
    return kNoNode;
}

} // namespace

// The last classes have no upper end, so a short look there could miss a far larger leaf. They hold few.
inline NodeId Bins::look_in(const Node *nodes, uint32_t bin, Size size, bool &saw_all) const {
    NodeId id = firsts_[bin];
    for (int looks = 1; id != kNoNode && !fits(size, nodes[id].size()); ++looks) {
        id = nodes[id].in_bin.next;
        if (looks < kLooksPerBin || id == kNoNode || bin % kWidthClasses >= kOpenClass - 1) continue;
        saw_all = false;
        return kNoNode;
    }
    return id;
}

NodeId Bins::find_open(const Node *nodes, uint32_t least_height, Size size) const {
    bool saw_all = true;
    return first_found(open_heights_, least_height, [&](uint32_t height) {
        return look_in(nodes, height * kWidthClasses + kOpenClass, size, saw_all);
    });
}

NodeId Bins::search(const Node *nodes, Size size, uint32_t least_height, uint64_t wide_enough) {
    bool saw_all = true;
    const NodeId id = first_found(heights_, least_height, [&](uint32_t height) {
        uint64_t widths = widths_[height] & wide_enough;
        NodeId found = widths != 0 ? beside_newest(nodes, height, widths, size) : kNoNode;
        for (; found == kNoNode && widths != 0; widths &= widths - 1)
            found =
                look_in(nodes, height * kWidthClasses + uint32_t(std::countr_zero(widths)), size, saw_all);
        return found;
    });
    // Callers remove an item and ask again, many times over. Until a large enough leaf appears, that is free.
    if (id == kNoNode && saw_all) refused_ = size;
    const NodeId open =
        nodes[id].in_row && nodes[id].h > 2 * size.h ? find_open(nodes, least_height, size) : kNoNode;
    return open != kNoNode ? open : id;
}

} // namespace snug::detail
