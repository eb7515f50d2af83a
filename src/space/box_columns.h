// Boxes stored edge by edge, so that one instruction compares eight. SSE2 is part of every x86-64 CPU.
#pragma once

#include "space/box.h"

#include <array>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace snug::detail {

template <size_t kCount> struct BoxColumns {
    // Edges run from -1 to a little over 32768, and SSE2 compares only signed numbers.
    static constexpr int32_t kBias = 0x7fff;
    static int16_t biased(int32_t edge) { return int16_t(edge - kBias); }

    std::array<int16_t, kCount> left, top, right, bottom;

    Box get(size_t i) const { return {left[i] + kBias, top[i] + kBias, right[i] + kBias, bottom[i] + kBias}; }
    void set(size_t i, const Box &box) {
        left[i] = biased(box.left);
        top[i] = biased(box.top);
        right[i] = biased(box.right);
        bottom[i] = biased(box.bottom);
    }
    void include(size_t i, const Box &box) {
        left[i] = std::min(left[i], biased(box.left));
        top[i] = std::min(top[i], biased(box.top));
        right[i] = std::max(right[i], biased(box.right));
        bottom[i] = std::max(bottom[i], biased(box.bottom));
    }
    // It overlaps nothing, and adds nothing to any bounds.
    void clear(size_t i) { set(i, {2 * kBias, 2 * kBias, -1, -1}); }

    Box bounds_of_all() const {
        int16_t l = INT16_MAX, t = INT16_MAX, r = INT16_MIN, b = INT16_MIN;
        for (size_t i = 0; i < kCount; ++i) {
            l = std::min(l, left[i]);
            t = std::min(t, top[i]);
            r = std::max(r, right[i]);
            b = std::max(b, bottom[i]);
        }
        return {l + kBias, t + kBias, r + kBias, b + kBias};
    }

    // A bit for each box that overlaps this one.
    uint32_t portable_overlaps(const Box &box) const {
        const int16_t l = biased(box.left), t = biased(box.top), r = biased(box.right),
                      b = biased(box.bottom);
        uint32_t bits = 0;
        for (size_t i = 0; i < kCount; ++i)
            bits |= uint32_t(left[i] < r && top[i] < b && right[i] > l && bottom[i] > t) << i;
        return bits;
    }

#ifdef __SSE2__
    uint32_t overlaps(const Box &box) const {
        const __m128i l = _mm_set1_epi16(biased(box.left)), t = _mm_set1_epi16(biased(box.top));
        const __m128i r = _mm_set1_epi16(biased(box.right)), b = _mm_set1_epi16(biased(box.bottom));
        const auto eight_from = [&](size_t i) {
            const auto load = [i](const std::array<int16_t, kCount> &column) {
                const auto *from = reinterpret_cast<const __m128i *>(&column[i]);
                return kCount == 4 ? _mm_loadl_epi64(from) : _mm_loadu_si128(from);
            };
            return _mm_and_si128(
                _mm_and_si128(_mm_cmplt_epi16(load(left), r), _mm_cmplt_epi16(load(top), b)),
                _mm_and_si128(_mm_cmpgt_epi16(load(right), l), _mm_cmpgt_epi16(load(bottom), t)));
        };
        if constexpr (kCount == 4) return uint32_t(_mm_movemask_epi8(_mm_packs_epi16(eight_from(0), l))) & 15;
        uint32_t bits = 0;
        for (size_t i = 0; i + 16 <= kCount; i += 16)
            bits |= uint32_t(_mm_movemask_epi8(_mm_packs_epi16(eight_from(i), eight_from(i + 8)))) << i;
        return bits;
    }
#else
    uint32_t overlaps(const Box &box) const { return portable_overlaps(box); }
#endif
};

} // namespace snug::detail
