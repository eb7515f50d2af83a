#include "support/operations.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    (data[0] % 2 == 0 ? snug::test::play_atlas_operations
                      : snug::test::play_cache_operations)({data + 1, size - 1});
    return 0;
}
