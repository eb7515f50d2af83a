// A trace, from its bytes through the cache to the picture of `replay`.
#include "fuzz/reading.h"
#include "hosts/replay/replay.h"
#include "support/text.h"

void snug::test::fuzz_trace(std::span<const uint8_t> bytes) {
    read_or_refuse("trace.csv", [&] {
        const tool::Trace trace =
            tool::read_trace(tool::decode_text(as_text(bytes), "trace.csv"), "trace.csv");
        const tool::Replay played = tool::replay(trace, {64, 48}, {.padding = 1});
        const CacheStats &stats = played.stats;
        require(stats.hits + stats.uploads + stats.full + stats.too_large == trace.uses.size(),
                "a use has no answer");
        require(tool::draw_svg({&played, 1}).find("nan") == std::string::npos, "the picture has no scale");
    });
}
