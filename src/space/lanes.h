// Eight 16-bit numbers that one instruction works on. A comparison sets all bits of a lane, or none.
// SSE2 is part of every x86-64 CPU, so it needs no check at run time.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace snug::detail {

class PortableLanes {
  public:
    explicit PortableLanes(int16_t each) { lanes_.fill(each); }
    explicit PortableLanes(const int16_t *from) { std::copy_n(from, 8, lanes_.begin()); }
    void store(int16_t *to) const { std::ranges::copy(lanes_, to); }

    friend PortableLanes operator<(PortableLanes a, PortableLanes b) {
        return a.with(b, [](int x, int y) { return -int(x < y); });
    }
    // It stops at the ends of the range.
    friend PortableLanes operator-(PortableLanes a, PortableLanes b) {
        return a.with(b, [](int x, int y) { return std::clamp<int>(x - y, INT16_MIN, INT16_MAX); });
    }
    friend PortableLanes operator&(PortableLanes a, PortableLanes b) {
        return a.with(b, [](int x, int y) { return x & y; });
    }
    friend PortableLanes operator|(PortableLanes a, PortableLanes b) {
        return a.with(b, [](int x, int y) { return x | y; });
    }
    friend PortableLanes operator^(PortableLanes a, PortableLanes b) {
        return a.with(b, [](int x, int y) { return x ^ y; });
    }
    friend PortableLanes equal(PortableLanes a, PortableLanes b) {
        return a.with(b, [](int x, int y) { return -int(x == y); });
    }
    friend PortableLanes min(PortableLanes a, PortableLanes b) {
        return a.with(b, [](int x, int y) { return std::min(x, y); });
    }
    friend PortableLanes max(PortableLanes a, PortableLanes b) {
        return a.with(b, [](int x, int y) { return std::max(x, y); });
    }

    int16_t least() const { return std::ranges::min(lanes_); }
    int16_t most() const { return std::ranges::max(lanes_); }
    // A bit for each negative lane, first of these and then of the others.
    uint32_t signs(PortableLanes others) const {
        uint32_t bits = 0;
        for (size_t i = 0; i < 8; ++i)
            bits |= uint32_t(lanes_[i] < 0) << i | uint32_t(others.lanes_[i] < 0) << (8 + i);
        return bits;
    }

  private:
    template <class Combine> PortableLanes with(const PortableLanes &other, Combine combine) {
        for (size_t i = 0; i < 8; ++i) lanes_[i] = int16_t(combine(lanes_[i], other.lanes_[i]));
        return *this;
    }

    std::array<int16_t, 8> lanes_{};
};

#ifdef __SSE2__
class Lanes {
  public:
    explicit Lanes(int16_t each) : lanes_(_mm_set1_epi16(each)) {}
    explicit Lanes(const int16_t *from) : lanes_(_mm_loadu_si128(reinterpret_cast<const __m128i *>(from))) {}
    void store(int16_t *to) const { _mm_storeu_si128(reinterpret_cast<__m128i *>(to), lanes_); }

    friend Lanes operator<(Lanes a, Lanes b) { return Lanes(_mm_cmplt_epi16(a.lanes_, b.lanes_)); }
    friend Lanes operator-(Lanes a, Lanes b) { return Lanes(_mm_subs_epi16(a.lanes_, b.lanes_)); }
    friend Lanes operator&(Lanes a, Lanes b) { return Lanes(_mm_and_si128(a.lanes_, b.lanes_)); }
    friend Lanes operator|(Lanes a, Lanes b) { return Lanes(_mm_or_si128(a.lanes_, b.lanes_)); }
    friend Lanes operator^(Lanes a, Lanes b) { return Lanes(_mm_xor_si128(a.lanes_, b.lanes_)); }
    friend Lanes equal(Lanes a, Lanes b) { return Lanes(_mm_cmpeq_epi16(a.lanes_, b.lanes_)); }
    friend Lanes min(Lanes a, Lanes b) { return Lanes(_mm_min_epi16(a.lanes_, b.lanes_)); }
    friend Lanes max(Lanes a, Lanes b) { return Lanes(_mm_max_epi16(a.lanes_, b.lanes_)); }

    int16_t least() const {
        __m128i folded = _mm_min_epi16(lanes_, _mm_srli_si128(lanes_, 8));
        folded = _mm_min_epi16(folded, _mm_srli_epi64(folded, 32));
        return int16_t(_mm_cvtsi128_si32(_mm_min_epi16(folded, _mm_srli_epi32(folded, 16))));
    }
    int16_t most() const { return int16_t(~(*this ^ Lanes(int16_t{-1})).least()); }
    uint32_t signs(Lanes others) const {
        return uint32_t(_mm_movemask_epi8(_mm_packs_epi16(lanes_, others.lanes_)));
    }

  private:
    explicit Lanes(__m128i lanes) : lanes_(lanes) {}

    __m128i lanes_;
};
#else
using Lanes = PortableLanes;
#endif

} // namespace snug::detail
