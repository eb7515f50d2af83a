// Sequences of calls on an atlas or a cache, against their naive models.
#include "fuzz/targets.h"
#include "support/operations.h"

void snug::test::fuzz_operations(std::span<const uint8_t> bytes) {
    if (bytes.empty()) return;
    (bytes[0] % 2 == 0 ? play_atlas_operations : play_cache_operations)(bytes.subspan(1));
}
