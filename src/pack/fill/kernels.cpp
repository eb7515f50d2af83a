#include "pack/fill/kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>

#if defined(SNUGPACK_LIGHT)
// Only the portable path.
#elif defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#define SNUG_HAS_AVX2_PATH 1
#include <immintrin.h>
#elif defined(__GNUC__) && defined(__aarch64__)
#define SNUG_FOUR_LANE_PATH SNUG_SIMD_NEON
#elif defined(__wasm_simd128__)
#define SNUG_FOUR_LANE_PATH SNUG_SIMD_WASM128
#endif

namespace snug::detail {
namespace {

// A comparison gives all ones or all zeros per lane.
namespace portable {

#define SNUG_KERNEL inline
using Lanes = int32_t;
constexpr int32_t kLanes = 1;

SNUG_KERNEL Lanes splat(int32_t value) { return value; }
SNUG_KERNEL Lanes lane_numbers() { return 0; }
SNUG_KERNEL Lanes load(const int32_t *from) { return *from; }
SNUG_KERNEL Lanes add(Lanes a, Lanes b) { return a + b; }
SNUG_KERNEL Lanes subtract(Lanes a, Lanes b) { return a - b; }
SNUG_KERNEL Lanes lesser(Lanes a, Lanes b) { return std::min(a, b); }
SNUG_KERNEL Lanes greater(Lanes a, Lanes b) { return std::max(a, b); }
SNUG_KERNEL Lanes either(Lanes a, Lanes b) { return a | b; }
SNUG_KERNEL Lanes except(Lanes a, Lanes b) { return a & ~b; }
SNUG_KERNEL Lanes shift_left(Lanes a, int bits) { return Lanes(uint32_t(a) << bits); }
SNUG_KERNEL Lanes shift_right(Lanes a, int bits) { return a >> bits; }
SNUG_KERNEL Lanes is_less(Lanes a, Lanes b) { return a < b ? -1 : 0; }
SNUG_KERNEL Lanes select(Lanes mask, Lanes yes, Lanes no) { return mask != 0 ? yes : no; }
SNUG_KERNEL int32_t least_lane(Lanes a) { return a; }
SNUG_KERNEL uint32_t lane_bits(Lanes mask) { return uint32_t(mask) & 1; }

#include "pack/fill/kernels.inl"
#undef SNUG_KERNEL

} // namespace portable

#ifdef SNUG_HAS_AVX2_PATH
namespace avx2 {

#define SNUG_KERNEL inline __attribute__((target("avx2")))
using Lanes = __m256i;
constexpr int32_t kLanes = 8;

SNUG_KERNEL Lanes splat(int32_t value) { return _mm256_set1_epi32(value); }
SNUG_KERNEL Lanes lane_numbers() { return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7); }
SNUG_KERNEL Lanes load(const int32_t *from) {
    return _mm256_loadu_si256(reinterpret_cast<const Lanes *>(from));
}
SNUG_KERNEL Lanes add(Lanes a, Lanes b) { return _mm256_add_epi32(a, b); }
SNUG_KERNEL Lanes subtract(Lanes a, Lanes b) { return _mm256_sub_epi32(a, b); }
SNUG_KERNEL Lanes lesser(Lanes a, Lanes b) { return _mm256_min_epi32(a, b); }
SNUG_KERNEL Lanes greater(Lanes a, Lanes b) { return _mm256_max_epi32(a, b); }
SNUG_KERNEL Lanes either(Lanes a, Lanes b) { return _mm256_or_si256(a, b); }
SNUG_KERNEL Lanes except(Lanes a, Lanes b) { return _mm256_andnot_si256(b, a); }
SNUG_KERNEL Lanes shift_left(Lanes a, int bits) { return _mm256_slli_epi32(a, bits); }
SNUG_KERNEL Lanes shift_right(Lanes a, int bits) { return _mm256_srav_epi32(a, splat(bits)); }
SNUG_KERNEL Lanes is_less(Lanes a, Lanes b) { return _mm256_cmpgt_epi32(b, a); }
SNUG_KERNEL Lanes select(Lanes mask, Lanes yes, Lanes no) { return _mm256_blendv_epi8(no, yes, mask); }
SNUG_KERNEL int32_t least_lane(Lanes a) {
    __m128i half = _mm_min_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    half = _mm_min_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm_cvtsi128_si32(_mm_min_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(2, 3, 0, 1))));
}
SNUG_KERNEL uint32_t lane_bits(Lanes mask) { return uint32_t(_mm256_movemask_ps(_mm256_castsi256_ps(mask))); }

#include "pack/fill/kernels.inl" // NOLINT(readability-duplicate-include)
#undef SNUG_KERNEL

} // namespace avx2
#endif

// In the compiler's own vector type. Whatever runs such a build has the instructions, so nothing is detected.
#ifdef SNUG_FOUR_LANE_PATH
namespace four_lanes {

#define SNUG_KERNEL inline
using Lanes = int32_t __attribute__((vector_size(16)));
using UnsignedLanes = uint32_t __attribute__((vector_size(16)));
constexpr int32_t kLanes = 4;

SNUG_KERNEL Lanes splat(int32_t value) { return Lanes{value, value, value, value}; }
SNUG_KERNEL Lanes lane_numbers() { return Lanes{0, 1, 2, 3}; }
SNUG_KERNEL Lanes load(const int32_t *from) {
    Lanes lanes;
    std::memcpy(&lanes, from, sizeof(lanes));
    return lanes;
}
SNUG_KERNEL Lanes add(Lanes a, Lanes b) { return a + b; }
SNUG_KERNEL Lanes subtract(Lanes a, Lanes b) { return a - b; }
SNUG_KERNEL Lanes lesser(Lanes a, Lanes b) { return a < b ? a : b; }
SNUG_KERNEL Lanes greater(Lanes a, Lanes b) { return a > b ? a : b; }
SNUG_KERNEL Lanes either(Lanes a, Lanes b) { return a | b; }
SNUG_KERNEL Lanes except(Lanes a, Lanes b) { return a & ~b; }
SNUG_KERNEL Lanes shift_left(Lanes a, int bits) { return Lanes(UnsignedLanes(a) << bits); }
SNUG_KERNEL Lanes shift_right(Lanes a, int bits) { return a >> bits; }
SNUG_KERNEL Lanes is_less(Lanes a, Lanes b) { return a < b; }
SNUG_KERNEL Lanes select(Lanes mask, Lanes yes, Lanes no) { return (mask & yes) | (~mask & no); }
SNUG_KERNEL int32_t least_lane(Lanes a) {
    const Lanes half = lesser(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return lesser(half, __builtin_shufflevector(half, half, 1, 0, 3, 2))[0];
}
SNUG_KERNEL uint32_t lane_bits(Lanes mask) {
    const Lanes bits = mask & Lanes{1, 2, 4, 8};
    const Lanes half = bits | __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    return uint32_t((half | __builtin_shufflevector(half, half, 1, 0, 3, 2))[0]);
}

#include "pack/fill/kernels.inl" // NOLINT(readability-duplicate-include)
#undef SNUG_KERNEL

} // namespace four_lanes
#endif

} // namespace

const Kernels *kernels_for(snug_simd simd) {
#ifdef SNUG_HAS_AVX2_PATH
    __builtin_cpu_init(); // the caller may be a static initialiser that runs before the compiler's own
    if ((simd == SNUG_SIMD_AUTO || simd == SNUG_SIMD_AVX2) && __builtin_cpu_supports("avx2"))
        return &avx2::kKernels;
#endif
#ifdef SNUG_FOUR_LANE_PATH
    if (simd == SNUG_SIMD_AUTO || simd == SNUG_FOUR_LANE_PATH) return &four_lanes::kKernels;
#endif
    return simd == SNUG_SIMD_AUTO || simd == SNUG_SIMD_PORTABLE ? &portable::kKernels : nullptr;
}

} // namespace snug::detail

bool snug_simd_available(snug_simd simd) { return snug::detail::kernels_for(simd) != nullptr; }
