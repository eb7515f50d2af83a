// The two passes of a filter, which are most of the cost of resizing a photo.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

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

// Each sample of the result is a weighted sum of those above each other in `rows`, whose count is even.
struct ColumnFilter {
    std::span<const int16_t *const> rows;
    const int16_t *weights;

    // Likewise. The length is a multiple of kColumnFilterStep.
    void apply(std::span<int16_t> out) const;
    void apply_without_avx2(std::span<int16_t> out) const;
};

constexpr size_t kColumnFilterStep = 16;

} // namespace snug::tool
