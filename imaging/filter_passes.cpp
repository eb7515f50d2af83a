#include "imaging/filter_passes.h"

#include "imaging/avx2.h"
#include "imaging/weighted_sums.h"

#include <type_traits>

#ifdef SNUGPACK_MAY_HAVE_AVX2
#include <immintrin.h>
#endif

namespace snug::tool {
namespace {

constexpr size_t kSamplesPerPixel = 4;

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

#ifdef SNUGPACK_MAY_HAVE_AVX2

// Four taps a step: each half of a register has two pixels, with their samples paired by channel.
template <class Taps>
__attribute__((target("avx2"))) void filter_row_with_avx2(RowFilter filter, Taps taps, const int16_t *row,
                                                          int16_t *out) {
    const __m128i pair_up = _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
    const __m256i pair_up_both = _mm256_broadcastsi128_si256(pair_up);
    const __m256i share_out = _mm256_setr_m128i(_mm_set1_epi32(0x03020100), _mm_set1_epi32(0x07060504));
    const int16_t *weights = filter.weights;
    for (const size_t first : filter.firsts) {
        const int16_t *in = row + first * kSamplesPerPixel;
        __m256i halves = _mm256_setzero_si256();
        for (size_t tap = 0; tap + 4 <= taps; tap += 4, in += 4 * kSamplesPerPixel) {
            int64_t four = 0;
            std::memcpy(&four, weights + tap, sizeof four);
            const __m256i pixels = _mm256_loadu_si256(reinterpret_cast<const __m256i_u *>(in));
            halves = _mm256_add_epi32(
                halves, _mm256_madd_epi16(_mm256_shuffle_epi8(pixels, pair_up_both),
                                          _mm256_shuffle_epi8(_mm256_set1_epi64x(four), share_out)));
        }
        __m128i sums = _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
        if (taps % 4 != 0) {
            int32_t two = 0;
            std::memcpy(&two, weights + taps - 2, sizeof two);
            const __m128i pixels = _mm_loadu_si128(reinterpret_cast<const __m128i_u *>(in));
            sums =
                _mm_add_epi32(sums, _mm_madd_epi16(_mm_shuffle_epi8(pixels, pair_up), _mm_set1_epi32(two)));
        }
        sums = _mm_srai_epi32(_mm_add_epi32(sums, _mm_set1_epi32(1 << (kWeightBits - 1))), kWeightBits);
        const __m128i samples = _mm_max_epi16(_mm_packs_epi32(sums, sums), _mm_setzero_si128());
        std::memcpy(out, &samples, kSamplesPerPixel * sizeof(int16_t));
        weights += filter.weight_step;
        out += kSamplesPerPixel;
    }
}

// Unpacking and packing both work within each half of a register, so the samples keep their order.
template <class Taps>
__attribute__((target("avx2"))) void filter_columns_with_avx2(ColumnFilter filter, Taps taps,
                                                              std::span<int16_t> out) {
    for (size_t x = 0; x < out.size(); x += kColumnFilterStep) {
        __m256i low = _mm256_set1_epi32(1 << (kWeightBits - 1));
        __m256i high = low;
        for (size_t tap = 0; tap < taps; tap += 2) {
            int32_t two = 0;
            std::memcpy(&two, filter.weights + tap, sizeof two);
            const __m256i weights = _mm256_set1_epi32(two);
            const __m256i a = _mm256_loadu_si256(reinterpret_cast<const __m256i_u *>(filter.rows[tap] + x));
            const __m256i b =
                _mm256_loadu_si256(reinterpret_cast<const __m256i_u *>(filter.rows[tap + 1] + x));
            low = _mm256_add_epi32(low, _mm256_madd_epi16(_mm256_unpacklo_epi16(a, b), weights));
            high = _mm256_add_epi32(high, _mm256_madd_epi16(_mm256_unpackhi_epi16(a, b), weights));
        }
        const __m256i sums =
            _mm256_packs_epi32(_mm256_srai_epi32(low, kWeightBits), _mm256_srai_epi32(high, kWeightBits));
        _mm256_storeu_si256(reinterpret_cast<__m256i_u *>(&out[x]),
                            _mm256_max_epi16(sums, _mm256_setzero_si256()));
    }
}

#endif

} // namespace

void RowFilter::apply(const int16_t *row, int16_t *out) const {
#ifdef SNUGPACK_MAY_HAVE_AVX2
    if (has_avx2())
        return with_known_taps(taps, [&](auto count) { filter_row_with_avx2(*this, count, row, out); });
#endif
    apply_without_avx2(row, out);
}

void RowFilter::apply_without_avx2(const int16_t *row, int16_t *out) const {
    with_known_taps(taps, [filter = *this, row, out](auto count) mutable {
        for (const size_t first : filter.firsts) {
            WeightedSums<kSamplesPerPixel> sums;
            const int16_t *in = row + first * kSamplesPerPixel;
            for (size_t tap = 0; tap < count; tap += 2, in += 2 * kSamplesPerPixel)
                sums.add(in, in + kSamplesPerPixel, filter.weights + tap);
            sums.store(out);
            filter.weights += filter.weight_step;
            out += kSamplesPerPixel;
        }
    });
}

void ColumnFilter::apply(std::span<int16_t> out) const {
#ifdef SNUGPACK_MAY_HAVE_AVX2
    if (has_avx2())
        return with_known_taps(rows.size(), [&](auto count) { filter_columns_with_avx2(*this, count, out); });
#endif
    apply_without_avx2(out);
}

void ColumnFilter::apply_without_avx2(std::span<int16_t> out) const {
    with_known_taps(rows.size(), [filter = *this, out](auto count) {
        for (size_t x = 0; x < out.size(); x += 2 * kSamplesPerPixel) {
            WeightedSums<2 * kSamplesPerPixel> sums;
            for (size_t tap = 0; tap < count; tap += 2)
                sums.add(filter.rows[tap] + x, filter.rows[tap + 1] + x, filter.weights + tap);
            sums.store(&out[x]);
        }
    });
}

} // namespace snug::tool
