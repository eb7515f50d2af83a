// What differs between the full build and the light one, which has only snug_pack at the fast and the default
// effort. cmake/light-sources.cmake lists its sources.
#pragma once

// For code that runs once a call or a page. The light build has it compiled for size.
#if defined(SNUGPACK_LIGHT) && defined(__GNUC__)
#define SNUG_COLD [[gnu::cold]]
#else
#define SNUG_COLD
#endif

namespace snug::detail {

#ifdef SNUGPACK_LIGHT
constexpr bool kHasBestEffort = false;
#else
constexpr bool kHasBestEffort = true;
#endif

} // namespace snug::detail
