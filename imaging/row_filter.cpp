#include "imaging/row_filter.h"

#include "imaging/weighted_sums.h"

// MinGW does not align the stack for AVX.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define SNUGPACK_FILTERS_WITH_AVX2
#include <immintrin.h>
#endif

namespace snug::tool {
namespace {

constexpr size_t kSamplesPerPixel = 4;

#ifdef SNUGPACK_FILTERS_WITH_AVX2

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

#endif

} // namespace

void RowFilter::apply(const int16_t *row, int16_t *out) const {
#ifdef SNUGPACK_FILTERS_WITH_AVX2
    if (__builtin_cpu_supports("avx2"))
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

} // namespace snug::tool
