// `./dev lint` compiles this with MinGW. <windows.h> makes macros of near, far, min, max and other short
// words.
#include <windows.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <vector>

// MinGW's standard headers drop these two, while MSVC's keep them.
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))

#define SNUGPACK_IMPLEMENTATION
#include "snugpack_single.h"

static_assert(min(1, 2) == 1 && max(1, 2) == 2, "the user's macros must come back");
