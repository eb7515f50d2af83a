#include "imaging/weighted_sums.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <span>
#include <vector>

namespace snug::tool {
namespace {

constexpr size_t kRowSamples = 8;
constexpr int kWholeWeight = 1 << kWeightBits;

template <class Sums> auto filtered(std::span<const int16_t> rows, std::span<const int16_t> weights) {
    Sums sums;
    for (size_t tap = 0; tap < weights.size(); tap += 2)
        sums.add(&rows[tap * kRowSamples], &rows[(tap + 1) * kRowSamples], &weights[tap]);
    std::array<int16_t, kRowSamples> result{};
    sums.store(result.data());
    return result;
}

TEST(WeightedSums, RoundToNearestAndCutOffUndershoot) {
    const std::vector<int16_t> rows{0, 1, 100, 0, 0, 0, 0, 16256, 100, 2, 0, 0, 0, 0, 0, 0};
    const std::vector<int16_t> weights{kWholeWeight * 5 / 4, -kWholeWeight / 4};
    const std::array<int16_t, kRowSamples> expected{0, 1, 125, 0, 0, 0, 0, 20320};
    EXPECT_EQ(filtered<WeightedSums<8>>(rows, weights), expected);
    EXPECT_EQ(filtered<PortableSums<8>>(rows, weights), expected);
}

// Samples reach an opaque pixel's with overshoot, and weights add up to one, as a filter's do.
TEST(WeightedSums, AgreeWithThePortablePath) {
    for (uint32_t seed = 0; seed < 2000; ++seed) {
        std::mt19937 random(seed);
        std::vector<int16_t> weights(2 + 2 * size_t(seed % 6));
        for (int16_t &weight : std::span(weights).subspan(1)) weight = int16_t(int(random() % 2048) - 512);
        weights[0] = int16_t(kWholeWeight - std::accumulate(weights.begin(), weights.end(), 0));
        std::vector<int16_t> rows(weights.size() * kRowSamples);
        for (int16_t &sample : rows) sample = int16_t(random() % 3 == 0 ? 0 : random() % 20000);
        ASSERT_EQ(filtered<WeightedSums<4>>(rows, weights), filtered<PortableSums<4>>(rows, weights)) << seed;
        ASSERT_EQ(filtered<WeightedSums<8>>(rows, weights), filtered<PortableSums<8>>(rows, weights)) << seed;
    }
}

} // namespace
} // namespace snug::tool
