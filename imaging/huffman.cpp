#include "imaging/huffman.h"

#include <algorithm>
#include <array>
#include <vector>

namespace snug::tool {
namespace {

// Huffman's method with two queues: the leaves in rising order, and the parents, which are made in that
// order.
std::vector<uint32_t> leaf_depths(std::vector<uint32_t> weights) {
    const size_t leaves = weights.size();
    std::vector<uint32_t> parents(2 * leaves - 1);
    for (size_t leaf = 0, inner = leaves; weights.size() < parents.size();) {
        uint32_t sum = 0;
        for (int child = 0; child < 2; ++child) {
            const bool takes_leaf =
                leaf < leaves && (inner == weights.size() || weights[leaf] <= weights[inner]);
            const size_t lightest = takes_leaf ? leaf++ : inner++;
            parents[lightest] = uint32_t(weights.size());
            sum += weights[lightest];
        }
        weights.push_back(sum);
    }
    std::vector<uint32_t> depths(parents.size());
    for (size_t node = depths.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
    depths.resize(leaves);
    return depths;
}

// Codes count up by length, then by symbol.
void assign_bits(std::span<PrefixCode> codes) {
    std::array<uint32_t, 17> next{};
    for (const PrefixCode &code : codes) next[code.length + 1U] += code.length > 0 ? 2 : 0;
    for (size_t length = 1; length < next.size(); ++length) next[length] += 2 * next[length - 1];
    for (PrefixCode &code : codes) {
        const uint32_t value = next[code.length]++;
        for (int bit = 0; bit < code.length; ++bit) code.bits = uint16_t(2U * code.bits + (value >> bit & 1));
    }
}

} // namespace

void make_prefix_codes(std::span<const uint32_t> counts, int longest, std::span<PrefixCode> codes) {
    // A complete code has at least two members.
    auto spare = 2 - std::ranges::count_if(counts, [](uint32_t count) { return count > 0; });
    std::vector<uint64_t> used; // a count above a symbol
    for (uint32_t symbol = 0; symbol < counts.size(); ++symbol)
        if (counts[symbol] > 0 || spare-- > 0) used.push_back(uint64_t{counts[symbol]} << 32 | symbol);
    std::ranges::sort(used);

    // Raising the rarest symbols' weights makes the tree lower, at almost no cost in bits.
    std::vector<uint32_t> depths;
    for (uint32_t least = 1; depths.empty() || std::ranges::max(depths) > uint32_t(longest); least *= 2) {
        std::vector<uint32_t> weights;
        weights.reserve(2 * used.size());
        for (const uint64_t entry : used) weights.push_back(std::max(uint32_t(entry >> 32), least));
        depths = leaf_depths(std::move(weights));
    }
    std::ranges::fill(codes, PrefixCode{});
    for (size_t i = 0; i < used.size(); ++i) codes[uint32_t(used[i])].length = uint8_t(depths[i]);
    assign_bits(codes);
}

} // namespace snug::tool
