#include "imaging/filter_passes.h"
#include "imaging/jpeg_reducer.h"
#include "imaging/weighted_sums.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace snug::tool {
namespace {

// Each run of `taps` adds up to one, as a filter's do.
std::vector<int16_t> random_weights(size_t runs, size_t taps, std::mt19937 &random) {
    std::vector<int16_t> weights(runs * taps);
    for (size_t first = 0; first < weights.size(); first += taps) {
        const std::span<int16_t> own = std::span(weights).subspan(first, taps);
        for (int16_t &weight : own.subspan(1)) weight = int16_t(int(random() % 1024) - 256);
        own[0] = int16_t((1 << kWeightBits) - std::accumulate(own.begin(), own.end(), 0));
    }
    return weights;
}

std::vector<int16_t> random_samples(size_t count, std::mt19937 &random) {
    std::vector<int16_t> samples(count);
    for (int16_t &sample : samples) sample = int16_t(random() % 3 == 0 ? 0 : random() % 20000);
    return samples;
}

// Each row is exactly as long as the filter needs, so that a sanitizer sees a read past its end.
TEST(FilterPasses, AlongRowsGiveTheSameWithAndWithoutAvx2) {
    const std::vector<size_t> firsts{0, 0, 1, 4, 9};
    for (uint32_t seed = 0; seed < 400; ++seed) {
        std::mt19937 random(seed);
        const size_t taps = 2 + 2 * size_t(seed % 11);
        const std::vector<int16_t> weights = random_weights(firsts.size(), taps, random);
        const std::vector<int16_t> row = random_samples(4 * (firsts.back() + taps), random);
        const RowFilter filter{firsts, weights.data(), taps, seed % 2 == 0 ? taps : 0};
        std::vector<int16_t> chosen(4 * firsts.size()), portable(chosen.size());
        filter.apply(row.data(), chosen.data());
        filter.apply_without_avx2(row.data(), portable.data());
        ASSERT_EQ(chosen, portable) << seed;
    }
}

TEST(FilterPasses, DownColumnsGiveTheSameWithAndWithoutAvx2) {
    constexpr size_t kLength = 3 * kColumnFilterStep;
    for (uint32_t seed = 0; seed < 400; ++seed) {
        std::mt19937 random(seed);
        std::vector<const int16_t *> rows(2 + 2 * size_t(seed % 11));
        const std::vector<int16_t> weights = random_weights(1, rows.size(), random);
        const std::vector<int16_t> samples = random_samples(rows.size() * kLength, random);
        for (size_t y = 0; y < rows.size(); ++y) rows[y] = &samples[y * kLength];
        std::vector<int16_t> chosen(kLength), portable(kLength);
        ColumnFilter{rows, weights.data()}.apply(chosen);
        ColumnFilter{rows, weights.data()}.apply_without_avx2(portable);
        ASSERT_EQ(chosen, portable) << seed;
    }
}

TEST(JpegReducer, KeepsEveryFlatColourAtEveryFactorAndSize) {
    for (int32_t factor = 2; factor <= JpegReducer::kMaxFactor; ++factor) {
        for (int32_t level = 0; level < 256; ++level) {
            const Size size{1 + level % 19, 1 + level % 23};
            const Pixel colour{uint8_t(level), uint8_t(255 - level), 0, 255};
            std::vector<Pixel> result;
            const RowSink take = [&](std::span<const Pixel> row) {
                result.insert(result.end(), row.begin(), row.end());
            };
            JpegReducer reducer(size, factor, take);
            for (int32_t y = 0; y < size.h; ++y) reducer.add_row(std::vector(size_t(size.w), colour));
            const int32_t count = (size.w + factor - 1) / factor * ((size.h + factor - 1) / factor);
            ASSERT_TRUE(result == std::vector(size_t(count), colour)) << factor << ' ' << level;
        }
    }
}

} // namespace
} // namespace snug::tool
