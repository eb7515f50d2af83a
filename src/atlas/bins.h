// Free leaves by height and width class, under bit masks: the idea of TLSF (Masmano et al., 2004) in two
// dimensions. Heights are classed finely, since a row that is one pixel too low is of no use.
#pragma once

#include "atlas/node.h"

#include <array>
#include <bit>

namespace snug::detail {

constexpr uint32_t kHeightClasses = 256;
constexpr uint32_t kWidthClasses = 64;
constexpr uint32_t kOpenClass = kWidthClasses - 1; // not a width; see Bins::bin_for

// Exact below 128, then 16 classes per doubling.
constexpr uint32_t height_class_of(uint32_t height) {
    if (height < 128) return height;
    const auto shift = uint32_t(std::bit_width(height)) - 5;
    return std::min(64 + 16 * shift + (height >> shift), kHeightClasses - 1);
}

// Exact below 16, then 8 classes per doubling. Wide leaves get few, so that taking from one seldom moves it.
constexpr uint32_t width_class_of(uint32_t width) {
    if (width >= 256) return width < 768 ? 46 + std::min(width / 128, 4U) : kOpenClass - 1;
    const auto shift = uint32_t(std::bit_width(width | 8)) - 4;
    return 8 * shift + (width >> shift);
}

// Counting leading zeros is slow on x86 without a CPU-specific flag.
struct SizeClass {
    uint8_t width, height;
};
constexpr uint32_t kTabled = 1024;
inline constexpr std::array<SizeClass, kTabled> kSizeClasses = [] {
    std::array<SizeClass, kTabled> classes{};
    for (uint32_t i = 0; i < kTabled; ++i)
        classes[i] = {uint8_t(width_class_of(i)), uint8_t(height_class_of(i))};
    return classes;
}();

class Bins {
  public:
    void clear(int32_t texture_width) {
        heights_ = open_heights_ = {};
        widths_ = {};
        open_width_ = texture_width / 2 + 1;
        refused_ = kNothingRefused;
    }

    // A stack's wide leaves are "open": new rows start there.
    uint16_t bin_for(const Node &leaf) const {
        const bool is_open = !leaf.in_row && leaf.w >= open_width_;
        return uint16_t(height_class(leaf.h) * kWidthClasses + (is_open ? kOpenClass : width_class(leaf.w)));
    }

    void insert(Node *nodes, NodeId id) {
        Node &leaf = nodes[id];
        note_growth(leaf);
        const uint32_t bin = bin_for(leaf);
        const uint32_t height = bin / kWidthClasses;
        link(nodes, id, bin);
        heights_[height / 64] |= uint64_t{1} << height % 64;
        if (bin % kWidthClasses == kOpenClass) open_heights_[height / 64] |= uint64_t{1} << height % 64;
    }

    void erase(Node *nodes, NodeId id) {
        const uint32_t bin = nodes[id].bin;
        const uint32_t height = bin / kWidthClasses;
        if (!unlink(nodes, nodes[id])) return;
        heights_[height / 64] &= ~(uint64_t{widths_[height] == 0} << height % 64);
        if (bin % kWidthClasses == kOpenClass) open_heights_[height / 64] &= ~(uint64_t{1} << height % 64);
    }

    // After a leaf in a row has changed its width. If it stays in its bin, no list is touched.
    void update_width(Node *nodes, NodeId id) {
        const Node &leaf = nodes[id];
        const uint32_t bin = (leaf.bin & ~(kWidthClasses - 1)) | width_class(leaf.w);
        if (bin == leaf.bin) return;
        unlink(nodes, leaf);
        link(nodes, id, bin);
    }

    // After a leaf in a stack has changed its height.
    void update_height(Node *nodes, NodeId id) {
        if (height_class(nodes[id].h) == nodes[id].bin / kWidthClasses) return;
        erase(nodes, id);
        insert(nodes, id);
    }

    void note_growth(const Node &leaf) {
        if (((leaf.w - refused_.w) | (leaf.h - refused_.h)) >= 0) refused_ = kNothingRefused;
    }

    // One of the least tall leaves that hold `size`, and one of the narrowest of those; but an open leaf
    // before a row that is over twice too tall.
    NodeId find(const Node *nodes, Size size) {
        if (fits(refused_, size)) return kNoNode;
        const uint32_t height = height_class(uint32_t(size.h));
        const uint64_t wide_enough = ~uint64_t{0} << width_class(uint32_t(size.w));
        if (const uint64_t widths = widths_[height] & wide_enough; widths != 0)
            if (const NodeId id = beside_newest(nodes, height, widths, size); id != kNoNode) return id;
        return search(nodes, size, height, wide_enough);
    }

  private:
    static constexpr Size kNothingRefused{1 << 30, 1 << 30};
    using HeightMask = std::array<uint64_t, kHeightClasses / 64>;

    static uint32_t height_class(uint32_t height) {
        return height < kTabled ? kSizeClasses[height].height : height_class_of(height);
    }
    static uint32_t width_class(uint32_t width) { return kSizeClasses[std::min(width, kTabled - 1)].width; }

    void link(Node *nodes, NodeId id, uint32_t bin) {
        uint64_t &widths = widths_[bin / kWidthClasses];
        const NodeId first = firsts_[bin] & (0 - uint32_t(widths >> bin % kWidthClasses & 1));
        widths |= uint64_t{1} << bin % kWidthClasses;
        firsts_[bin] = id;
        nodes[id].bin = uint16_t(bin);
        nodes[id].in_bin = {first, kNoNode};
        nodes[first].in_bin.previous = id;
    }

    // True if that empties the bin.
    bool unlink(Node *nodes, const Node &leaf) {
        const auto [next, previous] = leaf.in_bin;
        const uint32_t bin = leaf.bin;
        const bool was_alone = (previous | next) == kNoNode;
        nodes[next].in_bin.previous = previous;
        (previous != kNoNode ? nodes[previous].in_bin.next : firsts_[bin]) = next;
        widths_[bin / kWidthClasses] ^= uint64_t{was_alone} << bin % kWidthClasses;
        return was_alone;
    }

    // Items that come together tend to go together, and then leave one large hole. So of the two
    // narrowest leaves, the one beside the newer item wins. kNoNode if neither holds `size`.
    NodeId beside_newest(const Node *nodes, uint32_t height, uint64_t widths, Size size) const {
        const NodeId *firsts = &firsts_[size_t{height} * kWidthClasses];
        const int narrowest = std::countr_zero(widths);
        const uint64_t wider = widths >> narrowest & 0x1fe; // up to twice as wide
        const NodeId first = firsts[narrowest];
        const NodeId second = nodes[first].in_bin.next;
        if (wider == 0 && second == kNoNode) return fits(size, nodes[first].size()) ? first : kNoNode;
        const auto rank = [&](NodeId id) {
            const Node &leaf = nodes[id];
            const uint64_t newest =
                std::max(nodes[leaf.previous].newest_serial(), nodes[leaf.next].newest_serial());
            const auto too_small = uint64_t(int64_t{(leaf.w - size.w) | (leaf.h - size.h)} >> 63);
            return (newest << 32 | id) & ~too_small;
        };
        const NodeId rival = second != kNoNode ? second : firsts[narrowest + std::countr_zero(wider)];
        return NodeId(std::max(rank(first), rank(rival)));
    }

    NodeId search(const Node *nodes, Size size, uint32_t least_height, uint64_t wide_enough);
    NodeId look_in(const Node *nodes, uint32_t bin, Size size, bool &saw_all) const;
    NodeId find_open(const Node *nodes, uint32_t least_height, Size size) const;

    Size refused_ = kNothingRefused; // no leaf holds it
    int32_t open_width_ = 0;
    HeightMask heights_{};
    HeightMask open_heights_{};
    std::array<uint64_t, kHeightClasses> widths_{};
    std::array<NodeId, size_t{kHeightClasses} * kWidthClasses>
        firsts_; // valid only under a set bit, so never cleared
};

} // namespace snug::detail
