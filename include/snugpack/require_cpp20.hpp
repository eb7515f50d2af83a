// Below C++20, the other C++ headers give this one error and nothing else.
#pragma once

// MSVC's __cplusplus does not follow /std, so this asks for a feature.
#if defined(__cpp_concepts) && __cpp_concepts >= 201907L
#define SNUG_HAS_CPP20
#else
#error "snugpack's C++ headers need C++20 (-std=c++20 or /std:c++20); <snugpack/snugpack.h> does not."
#endif
