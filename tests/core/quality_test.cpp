// Golden hashes and waste ceilings. A change to the search changes the hashes: take the new ones from the
// failure messages, and lower any ceiling that has room to spare.
#include "support/packed.h"
#include "support/sets.h"

namespace snug::test {
namespace {

struct Golden {
    const char *name;
    Sizes sizes;
    PackOptions options;
    uint64_t hash;
    double waste_ceiling;
};

void check(Golden golden) {
    SCOPED_TRACE(golden.name);
    for (const snug_simd simd : {SNUG_SIMD_PORTABLE, SNUG_SIMD_AVX2}) {
        if (!snug_simd_available(simd)) continue;
        for (const int32_t threads : {1, 2, 7}) {
            golden.options.simd = simd;
            golden.options.threads = threads;
            const Layout layout = packed(golden.sizes, golden.options);
            ASSERT_EQ(fingerprint(layout), golden.hash)
                << golden.name << " gives " << std::hex << fingerprint(layout) << " at waste "
                << layout.waste();
            ASSERT_LE(layout.waste(), golden.waste_ceiling);
        }
    }
}

TEST(Golden, Fast) {
    check({"fast glyphs", glyph_sizes(3000), {.effort = Effort::kFast}, 0xd85c4efe8d526dbc, 0.0042});
    check({"fast sprites",
           sprite_sizes(500),
           {.effort = Effort::kFast, .rotate = true},
           0xd1f329305feb0b36,
           0.0143});
}

TEST(Golden, Default) {
    check({"few", uniform_sizes(20, 300), {}, 0xc727aad16167a1f5, 0.0536});
    check({"glyphs", glyph_sizes(3000), {.gap = 1}, 0xfd0e68c6107e203a, 0.1196});
    check({"sprites", sprite_sizes(500), {.rotate = true}, 0x51f0f5a9b520caad, 0.0063});
    check({"strip", uniform_sizes(400, 90), {.width = 777}, 0x1e1b44c2747d7890, 0.0101});
    check({"pages",
           sprite_sizes(900),
           {.max_width = 1024, .max_height = 1024, .gap = 2},
           0x645580528bf1cb32,
           0.0592});
}

TEST(SlowGolden, Best) {
    check({"best sprites", sprite_sizes(300), {.effort = Effort::kBest}, 0xda0f921aa1ecbd4f, 0.0031});
}

} // namespace
} // namespace snug::test
