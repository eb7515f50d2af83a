// The inner step of resampling: weighted sums of 16-bit samples, for one pixel or two at a time. Compilers do
// not find SSE2's paired multiplication by themselves. Both versions give the same results.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace snug::tool {

constexpr int kWeightBits = 14;

template <size_t Samples> class PortableSums {
  public:
    // Adds a[i] * weights[0] + b[i] * weights[1] to each.
    void add(const int16_t *a, const int16_t *b, const int16_t *weights) {
        for (size_t i = 0; i < Samples; ++i) sums_[i] += a[i] * weights[0] + b[i] * weights[1];
    }

    // Undershoot is cut off: a second pass would turn it into a faint halo.
    void store(int16_t *out) const {
        for (const int32_t sum : sums_)
            *out++ = int16_t(std::max((sum + (1 << (kWeightBits - 1))) >> kWeightBits, 0));
    }

  private:
    std::array<int32_t, Samples> sums_{};
};

#ifdef __SSE2__

// Every x86-64 CPU has these instructions, so there is nothing to choose at run time.
template <size_t Samples> class WeightedSums {
    static_assert(Samples == 4 || Samples == 8);

  public:
    void add(const int16_t *a, const int16_t *b, const int16_t *weights) {
        int32_t pair = 0;
        std::memcpy(&pair, weights, sizeof pair);
        const __m128i pairs = _mm_set1_epi32(pair);
        low_ = _mm_add_epi32(low_, _mm_madd_epi16(_mm_unpacklo_epi16(load(a), load(b)), pairs));
        if constexpr (Samples == 8)
            high_ = _mm_add_epi32(high_, _mm_madd_epi16(_mm_unpackhi_epi16(load(a), load(b)), pairs));
    }

    void store(int16_t *out) const {
        const __m128i packed =
            _mm_packs_epi32(_mm_srai_epi32(low_, kWeightBits), _mm_srai_epi32(high_, kWeightBits));
        const __m128i samples = _mm_max_epi16(packed, _mm_setzero_si128());
        std::memcpy(out, &samples, Samples * sizeof(int16_t));
    }

  private:
    static __m128i load(const int16_t *from) {
        const auto *lanes = reinterpret_cast<const __m128i_u *>(from);
        return Samples == 8 ? _mm_loadu_si128(lanes) : _mm_loadl_epi64(lanes);
    }

    __m128i low_ = _mm_set1_epi32(1 << (kWeightBits - 1));
    __m128i high_ = low_;
};

#else

template <size_t Samples> using WeightedSums = PortableSums<Samples>;

#endif

} // namespace snug::tool
