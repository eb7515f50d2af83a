// Golden hashes and waste ceilings. A change to the search changes the hashes: take the new ones from the
// failure messages, and lower any ceiling that has room to spare.
#include "support/packed.h"
#include "support/sets.h"

#include <snugpack/atlas.hpp>
#include <snugpack/cache.hpp>
#include <snugpack/tilt.hpp>

#include <bit>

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
    for (const snug_simd simd : {SNUG_SIMD_PORTABLE, SNUG_SIMD_AVX2, SNUG_SIMD_NEON, SNUG_SIMD_WASM128}) {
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
    check({"fast glyphs", glyph_sizes(3000), {.effort = Effort::kFast}, 0x7eb499922154283a, 0.0017});
    check({"fast sprites",
           sprite_sizes(500),
           {.effort = Effort::kFast, .rotate = true},
           0x2be37a94cce95c4e,
           0.0056});
}

TEST(Golden, Default) {
    check({"few", uniform_sizes(20, 300), {}, 0x69326e17d6daf2fe, 0.0595});
    check({"glyphs", glyph_sizes(3000), {.gap = 1}, 0xf9c64a1da4c816f9, 0.1131});
    check({"sprites", sprite_sizes(500), {.rotate = true}, 0x10d2cf487ddd7846, 0.0040});
    check({"strip", uniform_sizes(400, 90), {.width = 777}, 0x80eff8f45d03de54, 0.0114});
    check({"pages",
           sprite_sizes(900),
           {.max_width = 1024, .max_height = 1024, .gap = 2},
           0x8679869792f0cace,
           0.0537});
}

TEST(Golden, Optimal) {
    check({"optimal",
           uniform_sizes(9, 30),
           {.effort = Effort::kOptimal, .rotate = true},
           0xc6082ca2639bb431,
           0.0406});
}

// The one search whose geometry is in floating point.
TEST(Golden, Tilt) {
    const Sizes sizes{{60, 60}, {60, 60}, {60, 60}, {60, 60}, {60, 58}};
    const TiltLayout layout = tilt(sizes, {.effort = Effort::kFast, .width = 164, .height = 164});
    ASSERT_TRUE(layout);
    Hash hash;
    for (const Pose &pose : layout)
        for (const double number : {pose.cx, pose.cy, pose.angle}) hash.add(std::bit_cast<uint64_t>(number));
    EXPECT_EQ(hash.value, 0xac16e85283e5b3f7U);
}

TEST(Golden, AtlasAndCache) {
    Atlas atlas(512, 512, {.padding = 1});
    Cache cache(512, 512);
    const Sizes sizes = glyph_sizes(3000);
    std::vector<Handle> handles(900);
    Dice dice(1);
    Hash hash;
    for (int step = 0; step < 20'000; ++step) {
        const auto key = size_t(dice.roll(0, 2999));
        Handle &handle = handles[key % handles.size()];
        atlas.remove(handle);
        const AtlasItem item = atlas.add(sizes[key].w, sizes[key].h).value_or(AtlasItem{});
        handle = item.handle;
        if (step % 100 == 0) cache.next_frame();
        const Rect cached = cache.get(key, sizes[key].w, sizes[key].h).rect;
        for (const int32_t value : {item.rect.x, item.rect.y, cached.x, cached.y}) hash.add(uint32_t(value));
    }
    EXPECT_EQ(hash.value, 0x64871f288dec5b6dU);
}

TEST(SlowGolden, Best) {
    check({"best sprites", sprite_sizes(300), {.effort = Effort::kBest}, 0x7a777d1c4c9ae903, 0.0027});
}

} // namespace
} // namespace snug::test
