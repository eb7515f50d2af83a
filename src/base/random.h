// SplitMix64 (Steele, Lea and Flood, 2014). The standard distributions differ between libraries, and
// layouts must not.
#pragma once

#include <cstddef>
#include <cstdint>

namespace snug::detail {

constexpr uint64_t scramble(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

class Random {
  public:
    explicit Random(uint64_t seed = 0) : state_(seed) {}

    uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }
    // For a count below 2^32.
    uint32_t below(size_t count) { return uint32_t((next() >> 32) * count >> 32); }
    int32_t between(int32_t low, int32_t high) { return low + int32_t(below(size_t(high - low) + 1)); }
    bool one_in(uint32_t count) { return below(count) == 0; }
    // In 256ths.
    bool with_odds(int32_t odds) { return int32_t(next() >> 56) < odds; }

  private:
    uint64_t state_;
};

} // namespace snug::detail
