#include "image/resample.h"

#include <cstdlib>
#include <numeric>
#include <utility>
#include <vector>

namespace snug::tool {
namespace {

constexpr int kWeightBits = 14;
constexpr int32_t kHalfWeight = 1 << (kWeightBits - 1);
constexpr size_t kChannels = 4;

// A sample is a quarter of colour times alpha, which leaves room in 16 bits for the filter's overshoot.
using Sample = int16_t;
constexpr Sample premultiplied(int colour, int alpha) { return Sample((colour * alpha + 2) >> 2); }
constexpr int kOpaqueSample = premultiplied(255, 255);

// `t` has 16 bits of fraction.
int64_t catmull_rom(int64_t t) {
    constexpr int64_t kOne = 1 << 16;
    const int64_t square = t * t / kOne;
    const int64_t cube = square * t / kOne;
    if (t < kOne) return 3 * cube - 5 * square + 2 * kOne;
    return t < 2 * kOne ? 5 * square - cube - 8 * t + 4 * kOne : 0;
}

// Along one axis: each result is a weighted sum of `taps` neighbouring sources.
struct AxisFilter {
    AxisFilter(int64_t source_length, int64_t start, int64_t length, int64_t units_per_pixel, int64_t count) {
        // Positions are in a unit that makes every centre a whole number.
        const int64_t pixel = 2 * count * units_per_pixel;
        const int64_t step = std::max(pixel, 2 * length);
        taps = size_t(std::min(source_length, (4 * step + pixel - 1) / pixel));
        weights.reserve(size_t(count) * taps);
        std::vector<int64_t> exact(taps);
        for (int64_t i = 0; i < count; ++i) {
            const int64_t centre = 2 * start * count + (2 * i + 1) * length - pixel / 2;
            const int64_t lowest = centre - 2 * step;
            const int64_t first =
                std::min(lowest < 0 ? 0 : lowest / pixel + 1, source_length - int64_t(taps));
            firsts.push_back(size_t(first));
            for (size_t tap = 0; tap < taps; ++tap)
                exact[tap] = catmull_rom((std::abs((first + int64_t(tap)) * pixel - centre) << 16) / step);
            append_normalised(exact);
        }
    }

    // Rounding the running sum makes the weights add up to exactly one.
    void append_normalised(const std::vector<int64_t> &exact) {
        const int64_t total = std::accumulate(exact.begin(), exact.end(), int64_t{0});
        int64_t sum = 0;
        int64_t given = 0;
        for (const int64_t weight : exact) {
            sum += weight;
            const int64_t due = (sum * (1 << kWeightBits) + total / 2) / total;
            weights.push_back(int16_t(due - std::exchange(given, due)));
        }
    }

    size_t taps;
    std::vector<size_t> firsts;
    std::vector<int16_t> weights;
};

void premultiply_row(std::span<const Pixel> row, Sample *out) {
    for (const Pixel p : row) {
        *out++ = premultiplied(p.r, p.a);
        *out++ = premultiplied(p.g, p.a);
        *out++ = premultiplied(p.b, p.a);
        *out++ = premultiplied(255, p.a);
    }
}

// Undershoot is cut off: the second pass would turn it into a faint halo.
void filter_row(const Sample *row, const AxisFilter &filter, Sample *out) {
    const int16_t *weights = filter.weights.data();
    for (const size_t first : filter.firsts) {
        const Sample *in = row + first * kChannels;
        int32_t sums[kChannels] = {kHalfWeight, kHalfWeight, kHalfWeight, kHalfWeight};
        for (size_t tap = 0; tap < filter.taps; ++tap, ++weights)
            for (int32_t &sum : sums) sum += *weights * *in++;
        for (const int32_t sum : sums) *out++ = Sample(std::max(sum >> kWeightBits, 0));
    }
}

void add_weighted_row(const Sample *row, int16_t weight, std::span<int32_t> sums) {
    for (size_t i = 0; i < sums.size(); ++i) sums[i] += weight * row[i];
}

Pixel straight_pixel(const int32_t *sums) {
    const auto divided_by = [&](int32_t alpha, int32_t stored_alpha) {
        const auto colour = [&](int32_t sum) {
            return uint8_t((uint32_t(std::clamp(sum >> kWeightBits, 0, alpha)) * 255 + uint32_t(alpha) / 2) /
                           uint32_t(alpha));
        };
        return Pixel{colour(sums[0]), colour(sums[1]), colour(sums[2]), uint8_t(stored_alpha)};
    };
    const int32_t alpha = sums[3] >> kWeightBits;
    if (alpha == kOpaqueSample) return divided_by(kOpaqueSample, 255); // by a constant, which is far quicker
    const int32_t stored_alpha = std::min((alpha * 4 + 127) / 255, 255);
    return stored_alpha > 0 ? divided_by(alpha, stored_alpha) : Pixel{};
}

} // namespace

Image resample(const Image &image, Size to) {
    return resample(image, {0, 0, image.size().w, image.size().h}, 1, to);
}

Image resample(const Image &image, Rect part, int32_t units_per_pixel, Size to) {
    const AxisFilter across(image.size().w, part.x, part.w, units_per_pixel, to.w);
    const AxisFilter down(image.size().h, part.y, part.h, units_per_pixel, to.h);
    const size_t row_length = size_t(to.w) * kChannels;
    std::vector<Sample> source_row(size_t(image.size().w) * kChannels);
    std::vector<Sample> ring(down.taps * row_length); // the latest source rows, filtered across
    const auto in_ring = [&](size_t y) { return &ring[y % down.taps * row_length]; };
    std::vector<int32_t> sums(row_length);

    Image result = Image::unfilled(to);
    size_t next_row = 0;
    for (size_t y = 0; y < size_t(to.h); ++y) {
        const size_t first = down.firsts[y];
        for (next_row = std::max(next_row, first); next_row < first + down.taps; ++next_row) {
            premultiply_row(image.row(int32_t(next_row)), source_row.data());
            filter_row(source_row.data(), across, in_ring(next_row));
        }
        std::ranges::fill(sums, kHalfWeight);
        for (size_t tap = 0; tap < down.taps; ++tap)
            add_weighted_row(in_ring(first + tap), down.weights[y * down.taps + tap], sums);
        const std::span<Pixel> row = result.row(int32_t(y));
        for (size_t x = 0; x < row.size(); ++x) row[x] = straight_pixel(&sums[x * kChannels]);
    }
    return result;
}

} // namespace snug::tool
