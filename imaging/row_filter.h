// The pass along a row, which is most of the cost of shrinking a photo.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace snug::tool {

// Each result is a weighted sum of `taps` pixels, of four 16-bit samples each.
struct RowFilter {
    std::span<const size_t> firsts; // of each result's pixels
    const int16_t *weights;
    size_t taps;        // even
    size_t weight_step; // from one result to the next: `taps`, or 0 if all have the same weights

    // With AVX2 where the CPU has it. The results are the same.
    void apply(const int16_t *row, int16_t *out) const;
    void apply_without_avx2(const int16_t *row, int16_t *out) const;
};

// A loop of a known length is unrolled.
template <class Loop> void with_known_taps(size_t taps, Loop loop) {
    switch (taps) {
    case 4: return loop(std::integral_constant<size_t, 4>());
    case 6: return loop(std::integral_constant<size_t, 6>());
    case 8: return loop(std::integral_constant<size_t, 8>());
    case 10: return loop(std::integral_constant<size_t, 10>());
    case 12: return loop(std::integral_constant<size_t, 12>());
    case 14: return loop(std::integral_constant<size_t, 14>());
    case 16: return loop(std::integral_constant<size_t, 16>());
    default: return loop(taps);
    }
}

} // namespace snug::tool
