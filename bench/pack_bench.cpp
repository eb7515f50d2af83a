// Every effort beside one pass of stb_rect_pack, on one thread and without rotation, which stb lacks.
#include "support/sets.h"
#include "timing.h"

#include <fmt/format.h>

#define STB_RECT_PACK_IMPLEMENTATION
#include <stb/stb_rect_pack.h>

#include <array>
#include <cmath>

namespace snug::bench {
namespace {

using Sizes = std::vector<Size>;

struct Result {
    double seconds, waste;
};

// stb needs a width, and gets that of a square with the items' area.
Result run_stb(const Sizes &sizes) {
    double area = 0;
    int width = 0;
    std::vector<stbrp_rect> rects;
    for (const Size size : sizes) {
        area += double(size.w) * size.h;
        width = std::max(width, size.w);
        rects.push_back({0, size.w, size.h, 0, 0, 0});
    }
    width = std::max(width, int(std::ceil(std::sqrt(area))));
    std::vector<stbrp_node> nodes(static_cast<size_t>(width));
    const double seconds = least_seconds([&] {
        stbrp_context context;
        stbrp_init_target(&context, width, SNUG_MAX_SIDE, nodes.data(), width);
        stbrp_pack_rects(&context, rects.data(), int(rects.size()));
    });
    int height = 0;
    for (const stbrp_rect &rect : rects) height = std::max(height, rect.y + rect.h);
    return {seconds, 1 - area / width / height};
}

Result run(const Sizes &sizes, const PackOptions &options) {
    double waste = 0;
    const double seconds = least_seconds([&] { waste = pack(sizes, options).waste(); });
    return {seconds, waste};
}

void compare_efforts() {
    const std::array<std::pair<const char *, Sizes>, 6> sets{
        {{"30 sprites", test::sprite_sizes(30)},
         {"500 sprites", test::sprite_sizes(500)},
         {"5,000 sprites", test::sprite_sizes(5000)},
         {"200 glyphs", test::glyph_sizes(200)},
         {"20,000 glyphs", test::glyph_sizes(20'000)},
         {"2,000 uniform", test::uniform_sizes(2000, 200)}}};
    fmt::print("{:15}{:9}{:>10}{:>9}{:>13}{:>13}\n", "set", "packer", "ms", "waste %", "time / stb",
               "waste / stb");
    for (const auto &set : sets) {
        const Result stb = run_stb(set.second);
        const auto print = [&](const char *packer, Result result) {
            fmt::print("{:15}{:9}{:10.3f}{:9.3f}{:13.2f}{:13.3f}\n", set.first, packer, 1000 * result.seconds,
                       100 * result.waste, result.seconds / stb.seconds, result.waste / stb.waste);
        };
        print("stb", stb);
        print("fast", run(set.second, {.effort = Effort::kFast}));
        print("default", run(set.second, {.effort = Effort::kDefault}));
        print("best", run(set.second, {.effort = Effort::kBest}));
    }
}

void compare_vector_paths_and_threads() {
    const Sizes sizes = test::sprite_sizes(500);
    const auto speed_up = [&](const char *label, const PackOptions &options) {
        PackOptions portable = options, threaded = options;
        portable.simd = SNUG_SIMD_PORTABLE;
        threaded.threads = 0;
        const double seconds = run(sizes, options).seconds;
        fmt::print("{:15}{:9.2f}{:13.2f}\n", label, run(sizes, portable).seconds / seconds,
                   seconds / run(sizes, threaded).seconds);
    };
    fmt::print("\n{:15}{:>9}{:>13}\n", "speed-up from", "vectors", "all threads");
    speed_up("fast", {.effort = Effort::kFast});
    speed_up("default", {});
    speed_up("best", {.effort = Effort::kBest});
    speed_up("maxrects", {.algorithm = Algorithm::kMaxRects});
}

void compare_counts() {
    const Result tenth = run(test::uniform_sizes(100'000, 1000), {.effort = Effort::kFast});
    const Result million = run(test::uniform_sizes(1'000'000, 1000), {.effort = Effort::kFast});
    fmt::print("fast, 1,000,000 uniform: {:.2f} s, {:.3f}% waste, {:.1f} times the time of 100,000\n",
               million.seconds, 100 * million.waste, million.seconds / tenth.seconds);
}

} // namespace
} // namespace snug::bench

int main() { // NOLINT(bugprone-exception-escape)
    snug::bench::compare_efforts();
    snug::bench::compare_vector_paths_and_threads();
    snug::bench::compare_counts();
}
