// Chooses AVX2 at run time, for loops over integers. Their results are the same without it.
#pragma once

// MinGW does not align the stack for AVX.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define SNUGPACK_MAY_HAVE_AVX2
#endif

namespace snug::tool {

#ifdef SNUGPACK_MAY_HAVE_AVX2

inline bool has_avx2() { return __builtin_cpu_supports("avx2"); }

template <class Loop> __attribute__((target("avx2"), flatten)) void compiled_for_avx2(Loop loop) { loop(); }

// For a loop that the compiler vectorises by itself.
template <class Loop> void with_widest_vectors(Loop loop) { has_avx2() ? compiled_for_avx2(loop) : loop(); }

#else

template <class Loop> void with_widest_vectors(Loop loop) { loop(); }

#endif

} // namespace snug::tool
