// The atlas and the cache beside what users build on stb_rect_pack, which cannot free an item: when it is
// full, they clear it and start again.
#include "support/sets.h"
#include "timing.h"

#include <fmt/format.h>
#include <snugpack/atlas.hpp>
#include <snugpack/cache.hpp>

#define STB_RECT_PACK_IMPLEMENTATION
#include <stb/stb_rect_pack.h>

#include <deque>
#include <unordered_map>

namespace snug::bench {
namespace {

using Sizes = std::vector<Size>;

constexpr int32_t kSide = 1024;

class Skyline {
  public:
    Skyline() { clear(); }
    void clear() { stbrp_init_target(&context_, kSide, kSide, nodes_.data(), kSide); }
    bool add(Size size) {
        stbrp_rect rect{0, size.w, size.h, 0, 0, 0};
        return stbrp_pack_rects(&context_, &rect, 1) != 0;
    }

  private:
    stbrp_context context_{};
    std::vector<stbrp_node> nodes_ = std::vector<stbrp_node>(kSide);
};

// Items pass through; the oldest leave when a new one does not fit.
void compare_atlas(const char *name, const Sizes &sizes) {
    double occupancy_sum = 0;
    double refusals = 0;
    const auto churn = [&](bool measures) {
        Atlas atlas(kSide, kSide);
        std::deque<Handle> live;
        for (const Size size : sizes) {
            Handle handle = 0;
            for (; (handle = snug_atlas_add(atlas.c_atlas(), size.w, size.h, nullptr)) == 0;
                 live.pop_front()) {
                if (measures) occupancy_sum += atlas.stats().occupancy, ++refusals;
                atlas.remove(live.front());
            }
            live.push_back(handle);
        }
    };
    churn(true);
    const double ours = least_seconds([&] { churn(false); });
    const double theirs = least_seconds([&] {
        Skyline skyline;
        for (const Size size : sizes)
            while (!skyline.add(size)) skyline.clear();
    });
    fmt::print("atlas, {:8} {:4.0f} ns to add and remove, {:.2f} of stb's time to add; {:.0f}% full when an "
               "add fails\n",
               name, 1e9 * ours / double(sizes.size()), ours / theirs, 100 * occupancy_sum / refusals);
}

// key_of(frame, i) is the i-th of the `per_frame` keys that a frame draws.
template <class KeyOf>
void compare_cache(const char *name, const Sizes &sizes, size_t per_frame, KeyOf key_of) {
    constexpr size_t kFrames = 1000;
    CacheStats stats{};
    const double ours = least_seconds([&] {
        Cache cache(kSide, kSide);
        for (size_t frame = 0; frame < kFrames; ++frame, cache.next_frame()) {
            for (size_t i = 0; i < per_frame; ++i) {
                const size_t key = key_of(frame, i) % sizes.size();
                (void)cache.get(key, sizes[key].w, sizes[key].h);
            }
        }
        stats = cache.stats();
    });
    double their_pixels = 0;
    const double theirs = least_seconds([&] {
        Skyline skyline;
        std::unordered_map<size_t, Size> held;
        their_pixels = 0;
        for (size_t use = 0; use < kFrames * per_frame; ++use) {
            const size_t key = key_of(use / per_frame, use % per_frame) % sizes.size();
            if (held.contains(key)) continue;
            for (; !skyline.add(sizes[key]); skyline.clear()) held.clear();
            held[key] = sizes[key];
            their_pixels += sizes[key].w * sizes[key].h;
        }
    });
    fmt::print("cache, {:8} {:4.0f} ns a lookup, {:.2f} of stb's time; {:.2f} of its uploads\n", name,
               1e9 * ours / double(kFrames * per_frame), ours / theirs,
               double(stats.uploaded_pixels) / their_pixels);
}

} // namespace
} // namespace snug::bench

int main() { // NOLINT(bugprone-exception-escape)
    using namespace snug;
    fmt::print("\n");
    bench::compare_atlas("glyphs:", test::glyph_sizes(100'000));
    bench::compare_atlas("mixed:", test::uniform_sizes(100'000, 120));
    bench::compare_cache("scroll:", test::glyph_sizes(100'000), 1500,
                         [](size_t frame, size_t i) { return 20 * frame + i; });
    bench::compare_cache("loop:", test::glyph_sizes(4200), 140,
                         [](size_t frame, size_t i) { return 140 * frame + i; });
}
